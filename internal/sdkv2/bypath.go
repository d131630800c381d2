package sdkv2

import (
	"context"
	"maps"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// Checks by path take the same types as those in a schema, and some of those are the SDK's.

// NewSet returns the SDK's Set for elements that have no schema of the SDK's.
func NewSet(elems []any) any {
	return sdk.NewSet(func(elem any) int { return sdk.HashString(value.Of("", elem).StateKey()) }, elems)
}

// BindByShape calls Bind with those attributes of a provider block that the SDK's types
// can hold: scalars, and collections of them.
func (s Settings) BindByShape(ctx context.Context, shape *value.Shape, block *wire.Encoded, to *settings.Settings) error {
	m := sdk.InternalMap{}
	for _, field := range shape.Fields {
		if schema := schemaOf(field); schema != nil {
			schema.Optional, m[field.Name] = true, schema
		}
	}
	config := block.Object(nil)
	maps.DeleteFunc(config, func(name string, v any) bool { return v == nil || m[name] == nil })
	diff, err := m.Diff(ctx, nil, terraform.NewResourceConfigRaw(config), nil, nil, true)
	if err != nil {
		return err
	}
	data, _ := m.Data(nil, diff)
	return s.Bind(data, to)
}

func schemaOf(s *value.Shape) *sdk.Schema {
	typ := s.Type
	if typ == value.Number {
		typ = value.Float
	}
	for t := range valueTypes {
		switch {
		case valueTypes[t] != typ:
		case typ.Scalar():
			return &sdk.Schema{Type: t}
		case s.Elem.Type.Scalar():
			return &sdk.Schema{Type: t, Elem: schemaOf(s.Elem)}
		}
	}
	return nil
}
