// Package value holds the tree that the stages pass along: what is known of a
// configuration, element by element, with each part's place and type.
package value

import (
	"maps"
	"slices"
	"strings"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Kind is the type of a value.
type Kind uint8

// The scalar kinds come first.
const (
	String Kind = iota
	Int
	Float
	Bool
	List
	Set
	Map
	Object
)

// Scalar reports whether values of the kind have no parts.
func (k Kind) Scalar() bool { return k < List }

func (k Kind) String() string {
	return [...]string{"string", "int", "float64", "bool", "list", "set", "map", "block"}[k]
}

// Shape is a schema with every SchemaFunc and form of Elem resolved.
// It does not change once built.
type Shape struct {
	Kind    Kind
	Name    string      // of the attribute; empty for the root and for elements
	Address string      // attribute names from the root, joined by dots
	Schema  *sdk.Schema // never nil
	Elem    *Shape      // of a list, set or map
	Fields  []*Shape    // of an object, sorted by name
	Block   bool        // a list or set that is written as blocks
	Secret  bool        // Sensitive or WriteOnly, or inside such an attribute
}

// ShapeOf returns the shape of an object with the attributes m.
func ShapeOf(m map[string]*sdk.Schema) *Shape { return objectShape(m, &Shape{}) }

func objectShape(m map[string]*sdk.Schema, owner *Shape) *Shape {
	s := &Shape{Kind: Object, Address: owner.Address, Schema: &sdk.Schema{}, Secret: owner.Secret}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if m[name] != nil {
			s.Fields = append(s.Fields, attributeShape(name, m[name], s))
		}
	}
	return s
}

var kinds = map[sdk.ValueType]Kind{
	sdk.TypeString: String, sdk.TypeInt: Int, sdk.TypeFloat: Float, sdk.TypeBool: Bool,
	sdk.TypeList: List, sdk.TypeSet: Set, sdk.TypeMap: Map,
}

func attributeShape(name string, schema *sdk.Schema, owner *Shape) *Shape {
	s := &Shape{
		Kind:    kinds[schema.Type],
		Name:    name,
		Address: strings.Trim(owner.Address+"."+name, "."),
		Schema:  schema,
		Secret:  owner.Secret || schema.Sensitive || schema.WriteOnly,
	}
	if s.Kind.Scalar() {
		return s
	}
	elem := &sdk.Schema{Type: sdk.TypeString}
	switch e := schema.Elem.(type) {
	case *sdk.Schema:
		elem = e
	case sdk.ValueType:
		elem.Type = e
	case *sdk.Resource:
		if s.Kind != Map { // the SDK reads a map of blocks as a map of strings
			s.Elem = objectShape(e.SchemaMap(), s)
			s.Block = schema.ConfigMode != sdk.SchemaConfigModeAttr
			return s
		}
	}
	s.Elem = attributeShape("", elem, s)
	return s
}

// FieldIndex returns the position in Fields of the named attribute.
func (s *Shape) FieldIndex(name string) (int, bool) {
	return slices.BinarySearchFunc(s.Fields, name, func(f *Shape, name string) int {
		return strings.Compare(f.Name, name)
	})
}

// Field returns the shape of the named attribute, or nil.
func (s *Shape) Field(name string) *Shape {
	if i, ok := s.FieldIndex(name); ok {
		return s.Fields[i]
	}
	return nil
}

// FieldNames lists the attributes of an object.
func (s *Shape) FieldNames() []string {
	names := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		names[i] = f.Name
	}
	return names
}

// Describe names the type for a provider's author, as in "list of string".
func (s *Shape) Describe() string {
	if s.Elem == nil {
		return s.Kind.String()
	}
	return s.Kind.String() + " of " + s.Elem.Describe()
}
