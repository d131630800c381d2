package server

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Description is what the inner server says of itself. Terraform asks for that only in
// some processes, so it is taken from those responses, and else asked for when needed.
type Description struct {
	// Wanted selects the types whose schemas are kept. It must be set before any request.
	Wanted func(name string, class settings.Class) bool

	askMetadata func(context.Context)
	askSchemas  func() error

	// routed is set once the server has answered a request about some type. Before that, a mux
	// that is asked for its metadata would afterwards take every type for a duplicate.
	routed atomic.Bool

	metadataOnce, schemasOnce sync.Once
	schemasErr                error
	metadata                  atomic.Pointer[metadata]
	schemas                   atomic.Pointer[schemas]
}

type metadata struct {
	types        map[typeKey]bool
	plansDeletes bool
}

// schemas builds shapes. newSet gives sets their Go type.
type schemas struct {
	types map[typeKey]func(newSet func([]any) any) *value.Shape
}

func (d *Description) getMetadata(ctx context.Context) *metadata {
	d.metadataOnce.Do(func() {
		if d.metadata.Load() == nil && d.routed.Load() {
			d.askMetadata(ctx)
		}
	})
	if d.metadata.Load() == nil { // it is too early, or the server is older than that request
		d.getSchemas()
	}
	return cmp.Or(d.metadata.Load(), &metadata{})
}

func (d *Description) getSchemas() *schemas {
	d.schemasOnce.Do(func() {
		if d.schemas.Load() == nil {
			d.schemasErr = d.askSchemas()
		}
	})
	return cmp.Or(d.schemas.Load(), &schemas{})
}

func (d *Description) plansDeletes(ctx context.Context) bool { return d.getMetadata(ctx).plansDeletes }

// Names yields the names of the provider's types of a class. ok is false if the server did not say.
func (d *Description) Names(ctx context.Context, class settings.Class) (names []string, ok bool) {
	types := d.getMetadata(ctx).types
	for key := range types {
		if key.class == class {
			names = append(names, key.name)
		}
	}
	return names, types != nil
}

// Has reports whether the provider has the type.
func (d *Description) Has(ctx context.Context, name string, class settings.Class) bool {
	return d.getMetadata(ctx).types[typeKey{name, class}]
}

// Shape returns the shape of a wanted type, or nil if the provider has no such type.
func (d *Description) Shape(name string, class settings.Class, newSet func([]any) any) *value.Shape {
	if build := d.getSchemas().types[typeKey{name, class}]; build != nil {
		return build(newSet)
	}
	return nil
}

// Err returns why the server has given no schemas, or nil.
func (d *Description) Err() error {
	d.getSchemas()
	return d.schemasErr
}

// Block returns the shape of the provider block.
func (d *Description) Block() *value.Shape {
	if build := d.getSchemas().types[providerKey]; build != nil {
		return build(nil)
	}
	return &value.Shape{Kind: value.Object}
}
