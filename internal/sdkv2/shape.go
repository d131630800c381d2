package sdkv2

import (
	"fmt"
	"maps"
	"slices"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// ShapeOf returns the shape of an object with the attributes m, with every SchemaFunc
// and form of Elem resolved.
func ShapeOf(m map[string]*sdk.Schema) *value.Shape { return fillObject(&value.Shape{}, m) }

func fillObject(s *value.Shape, m map[string]*sdk.Schema) *value.Shape {
	s.Type = value.Object
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if m[name] != nil {
			s.Fields = append(s.Fields, fill(s.Child(name), m[name]))
		}
	}
	return s
}

var valueTypes = map[sdk.ValueType]value.Type{
	sdk.TypeString: value.String, sdk.TypeInt: value.Int, sdk.TypeFloat: value.Float, sdk.TypeBool: value.Bool,
	sdk.TypeList: value.List, sdk.TypeSet: value.Set, sdk.TypeMap: value.Map,
}

func fill(s *value.Shape, schema *sdk.Schema) *value.Shape {
	s.Type, s.Secret = valueTypes[schema.Type], s.Secret || schema.Sensitive || schema.WriteOnly
	s.Optional, s.Required, s.Computed, s.WriteOnly = schema.Optional, schema.Required, schema.Computed, schema.WriteOnly
	s.RequiredWith, s.Store, s.Hash = schema.RequiredWith, schema.StateFunc, schema.Set
	if s.Name != "" && (schema.Default != nil || schema.DefaultFunc != nil) {
		s.Default = func() any { v, _ := schema.DefaultValue(); return v } // the SDK reports the error
	}
	if f := schema.DiffSuppressFunc; f != nil {
		s.Suppress = func(key, stored, text string) bool { return f(key, stored, text, &sdk.ResourceData{}) }
	}
	if s.Type.Scalar() {
		return s
	}
	elem, block := elemOf(schema)
	set := sdk.Schema{Type: sdk.TypeSet, Set: schema.Set, Elem: elem}
	if block != nil {
		s.Elem, s.Block, set.Elem = fillObject(s.Child(""), block.SchemaMap()), schema.ConfigMode != sdk.SchemaConfigModeAttr, block
	} else {
		s.Elem = fill(s.Child(""), elem)
	}
	if s.Type == value.Set {
		empty, _ := set.ZeroValue().(*sdk.Set)
		s.NewSet = func(elems []any) any { return sdk.NewSet(empty.F, elems) }
	}
	return s
}

// defaultsOf returns the defaults of the attributes m, as a state has them.
func defaultsOf(m map[string]*sdk.Schema) map[string]any {
	defaults := map[string]any{}
	for name, schema := range m {
		if schema == nil || !valueTypes[schema.Type].Scalar() {
			continue
		}
		v, err := schema.DefaultValue()
		if v == nil || err != nil {
			continue
		}
		if schema.StateFunc != nil && schema.Type == sdk.TypeString {
			v = schema.StateFunc(fmt.Sprint(v))
		}
		defaults[name] = v
	}
	return defaults
}

// elemOf returns the schema of a collection's elements, or else its block.
func elemOf(schema *sdk.Schema) (*sdk.Schema, *sdk.Resource) {
	switch e := schema.Elem.(type) {
	case *sdk.Schema:
		return e, nil
	case sdk.ValueType:
		return &sdk.Schema{Type: e}, nil
	case *sdk.Resource:
		if schema.Type != sdk.TypeMap { // the SDK reads a map of blocks as a map of strings
			return nil, e
		}
	}
	return &sdk.Schema{Type: sdk.TypeString}, nil
}
