// Package reify builds the tree of [value.Value] for a configuration. The tree says of each element
// whether it is known, and whether it is unchanged since the prior state.
package reify

import (
	"maps"
	"reflect"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Source says where a Go value came from. That decides what an unset or zero part means.
type Source uint8

const (
	FromConfig Source = iota // defaults apply to what is unset
	FromGet                  // inside a block, zero cannot be told from unset
	FromState                // StateFunc has already been applied
)

// NewRoot returns an object in which no attribute has been built yet.
func NewRoot(s *value.Shape) *value.Value {
	return &value.Value{Shape: s, State: value.Known, Items: make([]*value.Value, len(s.Fields))}
}

// Object builds the named attributes of an object. They are unset if it is nil.
func (src Source) Object(s *value.Shape, names []string, object map[string]any) *value.Value {
	root := src.attributes(s, names, object)
	DeriveAll(root, names, nil)
	return root
}

// attributes is Object without the derived attributes.
func (src Source) attributes(s *value.Shape, names []string, object map[string]any) *value.Value {
	root := NewRoot(s)
	for _, name := range names {
		if s.Field(name).Derived == nil {
			src.SetField(root, name, object[name])
		}
	}
	return root
}

// SetField builds the named attribute of root from raw.
func (src Source) SetField(root *value.Value, name string, raw any) *value.Value {
	i, _ := root.Shape.FieldIndex(name)
	v := &value.Value{Shape: root.Shape.Fields[i], Parent: root, Index: i, Key: name}
	src.fill(v, raw)
	root.Items[i] = v
	return v
}

// fill completes v from raw, in which value.Sentinel stands for an unknown. A part that does not have
// the schema's type is treated as unknown, and left for the SDK to report.
func (src Source) fill(v *value.Value, raw any) {
	s := v.Shape
	if raw == nil && src == FromConfig && s.Type.Scalar() && s.Default != nil {
		raw = s.Default()
		v.Defaulted = raw != nil
	}
	if raw == nil {
		v.Open = s.Computed && src != FromState
		return
	}
	if s.Type == value.Dynamic && raw != value.Sentinel {
		s = shapeOfDynamic(s, raw)
		v.Shape = s
	}
	v.State = value.Unknown
	switch {
	case raw == value.Sentinel:
	case s.Type.Scalar():
		src.fillScalar(v, raw)
	case s.Type == value.List || s.Type == value.Set:
		src.fillList(v, raw)
	default:
		src.fillEntries(v, raw)
	}
}

// shapeOfDynamic reads a tuple or set as a list, and an object as a map.
func shapeOfDynamic(dynamic *value.Shape, raw any) *value.Shape {
	s := *dynamic
	switch raw.(type) {
	case string:
		s.Type = value.String
	case bool:
		s.Type = value.Bool
	case []any:
		s.Type, s.Elem = value.List, dynamic.Elements()
	case map[string]any:
		s.Type, s.Elem = value.Map, dynamic.Elements()
	default:
		s.Type = value.Number
	}
	return &s
}

func (src Source) fillScalar(v *value.Value, raw any) {
	scalar, ok := coerce(raw, v.Shape.Type)
	if !ok {
		return
	}
	v.State, v.Raw = value.Known, scalar
	if f := v.Shape.Store; f != nil && src != FromState {
		stored := f(scalar)
		v.Stored = &stored
	}
}

func (src Source) fillList(v *value.Value, raw any) {
	if s, ok := raw.(set); ok {
		raw = s.List()
	}
	elems, ok := raw.([]any)
	if !ok {
		return
	}
	if len(elems) == 0 && v.Shape.Block {
		v.State = value.Unset // Terraform sends absent blocks as an empty list
		return
	}
	items := begin(v, len(elems))
	for i, elem := range elems {
		if elem == nil && v.Shape.Elem.Type == value.Object && src == FromGet {
			elem = map[string]any{} // Get's form of an empty block
		}
		src.add(v, &items[i], v.Shape.Elem, "", elem)
	}
}

func (src Source) fillEntries(v *value.Value, raw any) {
	entries, ok := raw.(map[string]any)
	if !ok {
		return
	}
	if v.Shape.Type == value.Map {
		items := begin(v, len(entries))
		for i, key := range slices.Sorted(maps.Keys(entries)) {
			if entries[key] != nil {
				src.add(v, &items[i], v.Shape.Elem, key, entries[key])
			}
		}
		return
	}
	items := begin(v, len(v.Shape.Fields))
	for i, field := range v.Shape.Fields {
		entry := entries[field.Name]
		if src == FromGet && IsZero(entry) {
			entry = nil
		}
		src.add(v, &items[i], field, field.Name, entry)
	}
}

// begin makes v known, and returns room for n items.
func begin(v *value.Value, n int) []value.Value {
	v.State, v.Items = value.Known, make([]*value.Value, 0, n)
	return make([]value.Value, n)
}

func (src Source) add(parent, item *value.Value, s *value.Shape, key string, raw any) {
	*item = value.Value{Shape: s, Parent: parent, Index: len(parent.Items), Key: key}
	src.fill(item, raw)
	parent.Items = append(parent.Items, item)
	parent.Partial = parent.Partial || item.Waiting()
}

// set is the SDK's Set.
type set interface{ List() []any }

// IsZero reports whether a Go value is nil, zero or empty.
func IsZero(raw any) bool {
	switch raw := raw.(type) {
	case nil:
		return true
	case set:
		return len(raw.List()) == 0
	case []any:
		return len(raw) == 0
	case map[string]any:
		return len(raw) == 0
	}
	return reflect.ValueOf(raw).IsZero()
}
