package preflight

import (
	"cmp"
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
	provider.Wanted = func(name string, class settings.Class) bool {
		_, ok := c.types(class)[name]
		return ok
	}
	return &front{c, sdkv2.LowerSettings(c.Settings), provider}
}

// types returns the entries of a class.
func (c Config) types(class settings.Class) map[string]Checks {
	if class == settings.Provider && !c.Provider.isEmpty() {
		return map[string]Checks{settings.ProviderType: c.Provider}
	}
	return [...]map[string]Checks{
		settings.Resource: c.Resources, settings.DataSource: c.DataSources,
		settings.Ephemeral: c.EphemeralResources, settings.Action: c.Actions, settings.Provider: nil,
	}[class]
}

func (c Checks) isEmpty() bool { return len(c.Attributes)+len(c.Rules)+len(c.Derived) == 0 }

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

func (f *front) Type(name string, class settings.Class) (server.Type, bool) {
	shape, tree := f.declare(name, class)
	return server.Type{Program: check.Compile(shape, tree)}, shape != nil
}

// declare returns nil for a type that has no entry, or that the provider does not have.
func (f *front) declare(name string, class settings.Class) (*value.Shape, *check.Check) {
	checks, ok := f.config.types(class)[name]
	if !ok {
		return nil, nil
	}
	shape := f.provider.Shape(name, class, sdkv2.NewSet)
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
	if class != settings.Resource && class != settings.DataSource { // a data source may share a resource's checks
		parts = append(parts, onlyForResources(parts)...)
	}
	return shape, check.Group(check.OpAll, "", parts...)
}

// onlyForResources returns a mistake for each thing among the parts that needs a resource's plan.
func onlyForResources(parts []*check.Check) (mistakes []*check.Check) {
	for _, part := range parts {
		for c := range cmp.Or(part, &check.Check{}).All() {
			if c.Op == check.OpProvide {
				mistakes = append(mistakes, check.Mistake("it has Provides %q, but only a resource can provide an object", c.Name))
			} else if c.IsRule() && c.NeedsChange() {
				mistakes = append(mistakes, check.Mistake("rule %q is about a change, which only a resource has", c.Name))
			}
		}
	}
	return mistakes
}

// declared yields the name of each type that has an entry, and its class.
func (f *front) declared(yield func(string, settings.Class) bool) {
	for _, class := range append(slices.Clip(settings.TypeClasses), settings.Provider) {
		for _, name := range slices.Sorted(maps.Keys(f.config.types(class))) {
			if !yield(name, class) {
				return
			}
		}
	}
}

func (f *front) Trees() iter.Seq2[string, *check.Check] {
	return func(yield func(string, *check.Check) bool) {
		for name, class := range f.declared {
			if _, tree := f.declare(name, class); tree != nil && !yield(server.Place(name, class), tree) {
				return
			}
		}
	}
}

func (f *front) UnknownTypes(ctx context.Context) map[string]error {
	unknown := map[string]error{}
	for name, class := range f.declared {
		if class == settings.Provider || f.provider.Has(ctx, name, class) {
			continue
		}
		if names, ok := f.provider.Names(ctx, class); ok {
			unknown[name] = fmt.Errorf("there are checks for the %s, which the provider does not have%s",
				server.Place(name, class), near.Hint(near.Nearest(name, slices.Values(names))))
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
	for name, class := range f.declared {
		if shape, tree := f.declare(name, class); shape != nil {
			var err error
			if tree != nil {
				err = check.Mistakes(shape, tree)
			}
			if class != settings.DataSource {
				err = errors.Join(append(idlePaths(shape, f.config.types(class)[name]), err)...)
			}
			if err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", server.Place(name, class), err))
			}
		}
	}
	return errs
}
