// Package describe knows the types and schemas of a provider's own server, and adds to those schemas
// what the author has opted in to.
package describe

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Provider is what the inner server says of itself. Terraform asks for that only in
// some processes, so it is taken from those responses, and else asked for when needed.
type Provider struct {
	// Wanted selects the types whose schemas are kept. It must be set before any request.
	Wanted func(name string, class settings.Class) bool

	// AskMetadata and AskSchemas send those requests, and pass the responses to the Note methods.
	AskMetadata func(context.Context)
	AskSchemas  func() error

	// Routed is set once the server has answered a request about some type. Before that, a mux
	// that is asked for its metadata would afterwards take every type for a duplicate.
	Routed atomic.Bool

	metadataOnce sync.Once
	metadata     atomic.Pointer[metadata]

	asking  sync.Once // for all schemas
	askErr  error
	schemas atomic.Pointer[schemas]

	// readable has every resource and data source, since nothing cheap says which ones kinds read. It is
	// kept only from a response that we have asked for ourselves.
	readable     atomic.Pointer[map[Key]func() *Schema]
	keepReadable atomic.Bool
}

type metadata struct {
	types        map[Key]bool
	plansDeletes bool
}

// schemas builds shapes. newSet gives sets their Go type.
type schemas struct {
	types map[Key]func(newSet func([]any) any) *value.Shape
}

func (d *Provider) getMetadata(ctx context.Context) *metadata {
	d.metadataOnce.Do(func() {
		if d.metadata.Load() == nil && d.Routed.Load() {
			d.AskMetadata(ctx)
		}
	})
	if d.metadata.Load() == nil { // it is too early, or the server is older than that request
		d.getSchemas()
	}
	return cmp.Or(d.metadata.Load(), &metadata{})
}

func (d *Provider) getSchemas() *schemas {
	if !d.HasSchemas() {
		_ = d.askOnce() // Err returns it
	}
	return cmp.Or(d.schemas.Load(), &schemas{})
}

// PlansDeletes reports whether the server offers to plan deletes.
func (d *Provider) PlansDeletes(ctx context.Context) bool { return d.getMetadata(ctx).plansDeletes }

// Names yields the names of the provider's types of a class. ok is false if the server did not say.
func (d *Provider) Names(ctx context.Context, class settings.Class) (names []string, ok bool) {
	types := d.getMetadata(ctx).types
	for key := range types {
		if key.Class == class {
			names = append(names, key.Name)
		}
	}
	return names, types != nil
}

// Has reports whether the provider has the type.
func (d *Provider) Has(ctx context.Context, name string, class settings.Class) bool {
	return d.getMetadata(ctx).types[Key{name, class}]
}

// Shape returns the shape of a wanted type, or nil if the provider has no such type.
func (d *Provider) Shape(name string, class settings.Class, newSet func([]any) any) *value.Shape {
	if build := d.getSchemas().types[Key{name, class}]; build != nil {
		return build(newSet)
	}
	return nil
}

// Err returns why the server has given no schemas, or nil.
func (d *Provider) Err() error {
	if d.HasSchemas() {
		return nil
	}
	return d.askOnce()
}

// Block returns the shape of the provider block.
func (d *Provider) Block() *value.Shape {
	if build := d.getSchemas().types[ProviderKey]; build != nil {
		return build(nil)
	}
	return &value.Shape{Type: value.Object}
}

// HasSchemas reports whether the inner server has given its schemas. If not, Shape and Block make it
// build all of them.
func (d *Provider) HasSchemas() bool { return d.schemas.Load() != nil }
