package server

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// HasSchemas reports whether the inner server has given its schemas. If not, Shape and Block make it
// build all of them.
func (d *Description) HasSchemas() bool { return d.schemas.Load() != nil }

// ShapeOf returns the shape of a schema that a front has read itself. newSet gives sets their Go type.
func ShapeOf(block *tfprotov6.SchemaBlock, newSet func([]any) any) *value.Shape {
	return shaper{newSet}.block6(&value.Shape{}, block)
}
