package preflight

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// front is the host.Front of a Config.
type front struct {
	config   Config
	settings sdkv2.Settings
	provider *describe.Provider
}

func (c Config) front(provider *describe.Provider) host.Front {
	provider.Wanted = func(name string, class settings.Class) bool {
		_, ok := c.byPath(class)[name]
		return ok || c.inSchemas(class)[name] != nil
	}
	return &front{c, declare.Settings(c.Settings), provider}
}

func (f *front) ByPath() bool { return true }
func (f *front) MayCheck() bool {
	return len(f.config.Resources) > 0 || declare.SchemasIn(f.config.schemas) != nil
}

func (f *front) Settings() settings.Settings { return f.settings.Values }
func (f *front) Binds() bool                 { return f.settings.Bind != nil }

func (f *front) Block() *value.Shape {
	if collect := f.config.inSchemas(settings.Provider)[settings.ProviderType]; collect != nil {
		if shape := f.ownShape(collect(), nil); shape != nil {
			return shape
		}
	}
	return f.provider.Block()
}

// ownShape returns the shape of a collected type, or nil if the server's should be used. Terraform asks
// only a command's first process for the schemas, and this spares later ones building them all. An
// empty schema is not used, since a mux may take the provider block from its other half.
func (f *front) ownShape(t *collectedType, newSet func([]any) any) *value.Shape {
	if t == nil || f.provider.HasSchemas() {
		return nil
	}
	if shape := describe.ShapeOf(t.Schema(), newSet); len(shape.Fields) > 0 {
		return shape
	}
	return nil
}

func (f *front) Bind(ctx context.Context, block *wire.Encoded, s *settings.Settings) error {
	return f.settings.BindByShape(ctx, f.Block(), block, s)
}

func (f *front) Meta(ctx context.Context) (meta any, bug []outcome.Finding) {
	if f.config.Meta == nil {
		return nil, nil
	}
	if panics.Isolate(context.WithoutCancel(ctx), func() []outcome.Finding { meta = f.config.Meta(); return nil })() != nil {
		return nil, outcome.One(outcome.Bug, "the provider's Config.Meta function panicked; the log has the stack")
	}
	return meta, nil
}

func (f *front) Type(name string, class settings.Class) (host.Type, bool) {
	e, shape, tree := f.declare(name, class)
	t := host.Type{Program: check.Compile(shape, tree)}
	if e.collected != nil {
		t.Validators = func() map[string]string { return e.validators(shape) }
		t.ReadModel, t.Defaults = e.collected.ReadModel, e.collected.Defaults
	}
	return t, shape != nil || e.collected != nil
}

// declare returns no shape for a type that has no entry, that the provider does not have, or whose
// schema was collected and has no checks.
func (f *front) declare(name string, class settings.Class) (entry, *value.Shape, *check.Check) {
	e, ok := f.config.entry(name, class)
	if !ok || e.collected != nil && e.isEmpty() {
		return e, nil, nil
	}
	if shape := f.ownShape(e.collected, sdkv2.NewSet); shape != nil {
		return e, shape, e.tree(shape)
	}
	shape := f.provider.Shape(name, class, sdkv2.NewSet)
	if err := f.provider.Err(); err != nil {
		return e, &value.Shape{Type: value.Object}, check.Group(check.OpAll, "", check.Mistake("its schema cannot be read: %v", err))
	} else if shape == nil {
		return e, nil, nil
	}
	return e, shape, e.tree(shape)
}

// declared yields the name and class of each type that may have checks.
func (f *front) declared(yield func(string, settings.Class) bool) {
	for _, class := range append(slices.Clip(settings.TypeClasses), settings.Provider) {
		names := slices.AppendSeq(slices.Collect(maps.Keys(f.config.byPath(class))), maps.Keys(f.config.inSchemas(class)))
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			if !yield(name, class) {
				return
			}
		}
	}
}

func (f *front) Trees() iter.Seq2[string, *check.Check] {
	return func(yield func(string, *check.Check) bool) {
		for name, class := range f.declared {
			if _, _, tree := f.declare(name, class); tree != nil && !yield(describe.Place(name, class), tree) {
				return
			}
		}
	}
}

// UnknownTypes leaves out a collected type without checks, which a mux may have dropped on purpose.
func (f *front) UnknownTypes(ctx context.Context) map[string]error {
	unknown := map[string]error{}
	for name, class := range f.declared {
		if class == settings.Provider || f.provider.Has(ctx, name, class) {
			continue
		}
		if e, _ := f.config.entry(name, class); e.collected != nil && e.isEmpty() {
			continue
		}
		if names, ok := f.provider.Names(ctx, class); ok {
			unknown[name] = fmt.Errorf("there are checks for the %s, which the provider does not have%s",
				describe.Place(name, class), near.Hint(near.Nearest(name, slices.Values(names))))
		}
	}
	return unknown
}

func (f *front) Mistakes() (errs []error) {
	for name, class := range f.declared {
		e, shape, tree := f.declare(name, class)
		var own []error
		if e.collected != nil {
			for _, path := range e.collected.Nested() {
				own = append(own, fmt.Errorf("%s: %s", path, report.NestedValidator))
			}
		}
		for _, path := range slices.Sorted(maps.Keys(e.attributes)) {
			if shape != nil && slices.ContainsFunc(e.attributes[path], func(v validator) bool { return e.onlyComputed(shape, v) }) {
				own = append(own, fmt.Errorf("%s is only computed, so its checks would never run", path))
			}
		}
		if tree != nil {
			own = append(own, check.Mistakes(shape, tree))
		}
		if err := errors.Join(own...); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", describe.Place(name, class), err))
		}
	}
	return errs
}
