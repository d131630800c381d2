// Package value holds a configuration as a tree. Each node has its path and its type, and says whether
// it is known and whether it has changed.
//
// A flat key is a path in the SDK's form, such as "disk.0.size".
package value

import (
	"cmp"
	"slices"
	"strings"
)

// Type is the type of a value.
type Type uint8

// The scalar types come first.
const (
	String Type = iota
	Int
	Float
	Bool
	Number // whole or not: the protocol does not say
	List
	Set
	Map
	Object
	Dynamic // each value has a shape of its own
)

// Scalar reports whether values of the type have no parts.
func (t Type) Scalar() bool { return t < List }

func (t Type) String() string {
	return [...]string{"string", "int", "float64", "bool", "number", "list", "set", "map", "block", "dynamic"}[t]
}

// Shape is the schema of a value. It does not change once built.
type Shape struct {
	Type    Type
	Name    string   // of the attribute; empty for the root and for elements
	Address string   // attribute names from the root, joined by dots
	Elem    *Shape   // of a list, set or map
	Fields  []*Shape // of an object, sorted by name

	Block  bool // written as blocks, not as an attribute
	Secret bool // Sensitive or WriteOnly, or inside such an attribute

	Optional, Required, Computed, WriteOnly bool
	// RequiredWith names the siblings that must be set with this attribute.
	RequiredWith []string
	// Derived is set for an attribute that only the checks see. Its Type is Dynamic.
	Derived *Derivation

	// The provider's own functions; each may be nil.
	Default  func() any
	Store    func(raw any) string                // gives what the state keeps of a scalar
	Suppress func(key, stored, text string) bool // reports that a difference is to be ignored
	Hash     func(elem any) int                  // tells the elements of a set apart
	NewSet   func(elems []any) any               // gives a set its Go type
}

// Child returns an empty shape for the named attribute of s, or for "" its elements.
func (s *Shape) Child(name string) *Shape {
	return &Shape{Name: name, Address: strings.Trim(s.Address+"."+name, "."), Secret: s.Secret}
}

// Elements returns the shape of a collection's elements, or of a dynamic value's.
func (s *Shape) Elements() *Shape {
	if s.Type != Dynamic {
		return s.Elem
	}
	elem := s.Child("")
	elem.Type = Dynamic
	return elem
}

// Has reports whether s or a shape inside it passes the test.
func (s *Shape) Has(test func(*Shape) bool) bool {
	return test(s) || s.Elem != nil && s.Elem.Has(test) || slices.ContainsFunc(s.Fields, func(f *Shape) bool { return f.Has(test) })
}

// HasSecret reports whether s or a shape inside it is secret.
func (s *Shape) HasSecret() bool { return s.Has(func(s *Shape) bool { return s.Secret }) }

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
		return s.Type.String()
	}
	return s.Type.String() + " of " + s.Elem.Describe()
}

// Part returns the shape of the named attribute, or else of the elements. s may be nil,
// and so may the result.
func (s *Shape) Part(name string) *Shape {
	if s == nil {
		return nil
	}
	return cmp.Or(s.Field(name), s.Elem)
}

// SecretFields lists the attributes of an object that have a secret anywhere inside.
func (s *Shape) SecretFields() []string {
	names := []string{}
	for _, f := range s.Fields {
		if f.HasSecret() {
			names = append(names, f.Name)
		}
	}
	return names
}
