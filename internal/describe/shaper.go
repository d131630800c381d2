package describe

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// shaper builds shapes from the schemas of either protocol.
type shaper struct{ newSet func([]any) any }

func (b shaper) attribute5(s *value.Shape, a *tfprotov5.SchemaAttribute) { b.fill(s, a.Type) }

func (b shaper) attribute6(s *value.Shape, a *tfprotov6.SchemaAttribute) {
	if a.NestedType == nil {
		b.fill(s, a.Type)
		return
	}
	b.attributes6(b.nest(s, a.NestedType.Nesting.String()), a.NestedType.Attributes)
}

// nest makes s a collection if the nesting mode is one, and returns the shape of its object.
func (b shaper) nest(s *value.Shape, mode string) *value.Shape {
	if kind, ok := map[string]value.Type{"LIST": value.List, "SET": value.Set, "MAP": value.Map}[mode]; ok {
		return b.collection(s, kind)
	}
	return s
}

// collection returns the shape of the elements.
func (b shaper) collection(s *value.Shape, kind value.Type) *value.Shape {
	if s.Type, s.Elem = kind, s.Child(""); kind == value.Set {
		s.NewSet = b.newSet
	}
	return s.Elem
}

func object(s *value.Shape) *value.Shape {
	s.Type = value.Object
	slices.SortFunc(s.Fields, func(a, b *value.Shape) int { return strings.Compare(a.Name, b.Name) })
	return s
}

func (b shaper) fill(s *value.Shape, t tftypes.Type) {
	switch t := t.(type) {
	case tftypes.List:
		b.fill(b.collection(s, value.List), t.ElementType)
	case tftypes.Set:
		b.fill(b.collection(s, value.Set), t.ElementType)
	case tftypes.Map:
		b.fill(b.collection(s, value.Map), t.ElementType)
	case tftypes.Tuple:
		b.collection(s, value.List).Type = value.Dynamic
	case tftypes.Object:
		for name, attribute := range t.AttributeTypes {
			field := s.Child(name)
			field.Optional = true
			b.fill(field, attribute)
			s.Fields = append(s.Fields, field)
		}
		object(s)
	default:
		s.Type = primitiveKind(t)
	}
}

func primitiveKind(t tftypes.Type) value.Type {
	switch {
	case tftypes.String.Equal(t):
		return value.String
	case tftypes.Number.Equal(t):
		return value.Number
	case tftypes.Bool.Equal(t):
		return value.Bool
	}
	return value.Dynamic
}

// ShapeOf returns the shape of a schema that a front has read itself. newSet gives sets their Go type.
func ShapeOf(block *tfprotov6.SchemaBlock, newSet func([]any) any) *value.Shape {
	return shaper{newSet}.block6(&value.Shape{}, block)
}
