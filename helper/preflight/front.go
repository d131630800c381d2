package preflight

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/server"
)

// front is the server.Front of a Config.
type front struct {
	config   Config
	settings sdkv2.Settings
	provider *server.Description
}

func (c Config) front(provider *server.Description) server.Front {
	provider.Wanted = func(name string, dataSource bool) bool {
		_, ok := c.types(dataSource)[name]
		return ok
	}
	return &front{c, sdkv2.LowerSettings(c.Settings), provider}
}

func (c Config) types(dataSource bool) map[string]Checks {
	if dataSource {
		return c.DataSources
	}
	return c.Resources
}

func place(name string, dataSource bool) string {
	if dataSource {
		return "data source " + name
	}
	return "resource " + name
}

func (f *front) ByPath() bool                { return true }
func (f *front) MayCheck() bool              { return len(f.config.Resources) > 0 }
func (f *front) Settings() settings.Settings { return f.settings.Values }
func (f *front) Binds() bool                 { return f.settings.Bind != nil }
func (f *front) Block() *value.Shape         { return f.provider.Block() }

func (f *front) Bind(ctx context.Context, block *server.Encoded, s *settings.Settings) error {
	return f.settings.BindByShape(ctx, f.Block(), block, s)
}

func (f *front) Meta(ctx context.Context) (meta any, bug []outcome.Finding) {
	if f.config.Meta == nil {
		return nil, nil
	}
	if gate.Isolate(context.WithoutCancel(ctx), func() []outcome.Finding { meta = f.config.Meta(); return nil })() != nil {
		return nil, outcome.One(outcome.Bug, "the provider's Config.Meta function panicked; the log has the stack")
	}
	return meta, nil
}

func (f *front) Type(name string, dataSource bool) (server.Type, bool) {
	shape, tree := f.declare(name, dataSource)
	return server.Type{Program: check.Compile(shape, tree)}, shape != nil
}

// declare returns nil for a type that has no entry, or that the provider does not have.
func (f *front) declare(name string, dataSource bool) (*value.Shape, *check.Check) {
	checks, ok := f.config.types(dataSource)[name]
	if !ok {
		return nil, nil
	}
	shape := f.provider.Shape(name, dataSource, sdkv2.NewSet)
	if err := f.provider.Err(); err != nil {
		return &value.Shape{Kind: value.Object}, check.Group(check.OpAll, "", check.Mistake("its schema cannot be read: %v", err))
	} else if shape == nil {
		return nil, nil
	}
	var parts []*check.Check
	for _, path := range slices.Sorted(maps.Keys(checks.Attributes)) {
		a := checks.Attributes[path]
		parts = append(parts, check.AtPath(shape, path, func(configurable bool) []*check.Check {
			naming := check.Naming{Provides: a.Provides, ProvidesIn: a.ProvidesIn, Exposes: a.Exposes, Changes: a.Changes}
			return check.Declare(a.NetworkValidateFunc, a.NetworkValidators, naming, configurable)
		}))
	}
	parts = append(parts, sdkv2.LowerDerived(checks.Derived)...)
	for _, rule := range checks.Rules {
		parts = append(parts, sdkv2.LowerRule(rule))
	}
	return shape, check.Group(check.OpAll, "", parts...)
}

// declared yields the name of each type that has an entry, and whether it is a data source.
func (f *front) declared(yield func(string, bool) bool) {
	for _, dataSource := range []bool{false, true} {
		for _, name := range slices.Sorted(maps.Keys(f.config.types(dataSource))) {
			if !yield(name, dataSource) {
				return
			}
		}
	}
}

func (f *front) Trees() iter.Seq2[string, *check.Check] {
	return func(yield func(string, *check.Check) bool) {
		for name, dataSource := range f.declared {
			if _, tree := f.declare(name, dataSource); tree != nil && !yield(place(name, dataSource), tree) {
				return
			}
		}
	}
}

func (f *front) UnknownTypes(ctx context.Context) map[string]error {
	unknown := map[string]error{}
	for name, dataSource := range f.declared {
		if f.provider.Has(ctx, name, dataSource) {
			continue
		}
		if names, ok := f.provider.Names(ctx, dataSource); ok {
			unknown[name] = fmt.Errorf("there are checks for the %s, which the provider does not have%s",
				place(name, dataSource), near.Hint(near.Nearest(name, slices.Values(names))))
		}
	}
	return unknown
}

// idlePaths reports the checks of a resource that could never run. A data source may share a
// resource's checks, although it only computes some of those attributes.
func idlePaths(shape *value.Shape, checks Checks) (errs []error) {
	for _, path := range slices.Sorted(maps.Keys(checks.Attributes)) {
		a := checks.Attributes[path]
		check.AtPath(shape, path, func(configurable bool) []*check.Check {
			if !configurable && (a.NetworkValidateFunc != nil || a.NetworkValidators != nil) {
				errs = append(errs, fmt.Errorf("%s is only computed, so its checks would never run", path))
			}
			return nil
		})
	}
	return errs
}

func (f *front) Mistakes() (errs []error) {
	for name, dataSource := range f.declared {
		if shape, tree := f.declare(name, dataSource); shape != nil {
			var err error
			if tree != nil {
				err = check.Mistakes(shape, tree)
			}
			if !dataSource {
				err = errors.Join(append(idlePaths(shape, f.config.Resources[name]), err)...)
			}
			if err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", place(name, dataSource), err))
			}
		}
	}
	return errs
}
