// Package reify rebuilds a configuration from what is known of each element,
// and marks what is unchanged since the prior state.
//
// No accessor of the SDK is enough: Get empties a collection with one unknown
// element, NewValueKnown calls such a set known, and the raw configuration
// lacks defaults and whatever CustomizeDiff has set.
package reify

import (
	"maps"
	"reflect"
	"slices"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// source says where a Go value came from, and so what its gaps mean.
type source uint8

const (
	fromConfig source = iota // defaults apply to what is unset
	fromGet                  // inside a block, zero cannot be told from unset
	fromState                // StateFunc has already been applied
)

func newRoot(s *value.Shape) *value.Value {
	return &value.Value{Shape: s, State: value.Known, Items: make([]*value.Value, len(s.Fields))}
}

// setField builds the named attribute of root from raw.
func (src source) setField(root *value.Value, name string, raw any) *value.Value {
	i, _ := root.Shape.FieldIndex(name)
	v := &value.Value{Shape: root.Shape.Fields[i], Parent: root, Index: i, Key: name}
	src.fill(v, raw)
	root.Items[i] = v
	return v
}

// fill completes v from raw, in which value.Sentinel stands for an unknown.
// What does not have the schema's type is the SDK's to report, and is treated
// as unknown.
func (src source) fill(v *value.Value, raw any) {
	s := v.Shape
	if raw == nil && src == fromConfig && s.Kind.Scalar() && s.Name != "" {
		raw, _ = s.Schema.DefaultValue() // the SDK reports the error
		v.Defaulted = raw != nil
	}
	if raw == nil {
		return
	}
	v.State = value.Unknown
	switch {
	case raw == value.Sentinel:
	case s.Kind.Scalar():
		src.fillScalar(v, raw)
	case s.Kind == value.List || s.Kind == value.Set:
		src.fillList(v, raw)
	default:
		src.fillEntries(v, raw)
	}
}

func (src source) fillScalar(v *value.Value, raw any) {
	scalar, ok := coerce(raw, v.Shape.Kind)
	if !ok {
		return
	}
	v.State, v.Raw = value.Known, scalar
	if f := v.Shape.Schema.StateFunc; f != nil && src != fromState {
		v.Stored = new(f(scalar))
	}
}

func (src source) fillList(v *value.Value, raw any) {
	if set, ok := raw.(*sdk.Set); ok {
		raw = set.List()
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
		if elem == nil && v.Shape.Elem.Kind == value.Object {
			elem = map[string]any{} // Get's form of an empty block
		}
		src.add(v, &items[i], v.Shape.Elem, "", elem)
	}
}

func (src source) fillEntries(v *value.Value, raw any) {
	entries, ok := raw.(map[string]any)
	if !ok {
		return
	}
	if v.Shape.Kind == value.Map {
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
		if src == fromGet && isZero(entry) {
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

func (src source) add(parent, item *value.Value, s *value.Shape, key string, raw any) {
	*item = value.Value{Shape: s, Parent: parent, Index: len(parent.Items), Key: key}
	src.fill(item, raw)
	parent.Items = append(parent.Items, item)
	parent.Partial = parent.Partial || item.Waiting()
}

func isZero(raw any) bool {
	switch raw := raw.(type) {
	case nil:
		return true
	case *sdk.Set:
		return raw.Len() == 0
	case []any:
		return len(raw) == 0
	case map[string]any:
		return len(raw) == 0
	}
	return reflect.ValueOf(raw).IsZero()
}
