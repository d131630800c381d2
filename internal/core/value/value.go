package value

import (
	"iter"
	"slices"
	"strings"
)

// Sentinel is the string that the SDK puts in place of an unknown value.
const Sentinel = "74D93920-ED26-11E3-AC10-0800200C9A66"

// State says how much is known of a value.
type State uint8

// A collection is Known as soon as its elements can be counted.
const (
	Unset State = iota
	Unknown
	Known
)

// Value is one node of a configuration. Only the package reify writes to it.
type Value struct {
	Shape  *Shape
	Parent *Value
	Index  int    // position in Parent.Items
	Key    string // attribute name or map key

	// Raw is a known scalar, or the whole Go value that Of was given.
	Raw any
	// Stored is what the attribute's StateFunc makes of Raw, if it has one.
	Stored *string
	// Items are elements, map entries sorted by key, or attributes in the order
	// of Shape.Fields. The root holds nil for attributes that no check reads.
	Items []*Value
	// Prior holds what the prior state has in this place; nil if nothing.
	Prior *Prior
	// Fault is set on a derived attribute that is unknown because its function panicked. Calling Fault
	// repeats the panic.
	Fault func()

	State      State
	Partial    bool // something inside is unknown
	Open       bool // unset, and the provider or the API has yet to choose it
	Defaulted  bool // comes from Default or DefaultFunc
	Same       bool // unchanged since the prior state
	Untouched  bool // unchanged and not moved: the SDK's diff has nothing for it
	OnlyStored bool // Raw is a StateFunc's result, and what was configured is lost
	IsKey      bool // the key of a map entry, not its value
}

// Waiting reports whether v or any part of it is unknown.
func (v *Value) Waiting() bool { return v.State == Unknown || v.Partial }

// Lost reports whether v, or a part of it, holds a StateFunc's result in place of the configured value.
func (v *Value) Lost() bool {
	return v.OnlyStored || slices.ContainsFunc(v.Items, func(item *Value) bool { return item != nil && item.Lost() })
}

// Child returns the named attribute or map entry, or nil.
func (v *Value) Child(name string) *Value {
	var i int
	var ok bool
	switch {
	case v.State != Known:
	case v.Shape.Type == Object:
		i, ok = v.Shape.FieldIndex(name)
	case v.Shape.Type == Map:
		i, ok = slices.BinarySearchFunc(v.Items, name, func(e *Value, name string) int {
			return strings.Compare(e.Key, name)
		})
	}
	if !ok {
		return nil
	}
	return v.Items[i]
}

// Effective returns v. If v is left for the API to choose, it returns the value in the prior state
// instead.
func (v *Value) Effective() *Value {
	if v.State == Unset && v.Shape.Computed && v.Prior != nil && len(v.Prior.Values) == 1 {
		return v.Prior.Values[0]
	}
	return v
}

// AsStored returns a copy of v with its strings as the state stores them. The copy does not refer to
// the rest of v's tree, which can then be garbage collected.
func (v *Value) AsStored() *Value {
	copied := &Value{Shape: v.Shape, Key: v.Key, State: v.State, Raw: v.Raw}
	if v.Stored != nil && v.Shape.Type == String {
		copied.Raw = *v.Stored
	}
	for _, item := range v.Items {
		copied.Items = append(copied.Items, item.AsStored())
	}
	return copied
}

// Owner returns the nearest block or resource around v, or nil.
func (v *Value) Owner() *Value {
	p := v.Parent
	for p != nil && p.Shape.Type != Object {
		p = p.Parent
	}
	return p
}

// All yields v and everything inside it, parents first.
func (v *Value) All() iter.Seq[*Value] {
	return func(yield func(*Value) bool) { v.visit(yield) }
}

func (v *Value) visit(yield func(*Value) bool) bool {
	if !yield(v) {
		return false
	}
	for _, item := range v.Items {
		if item != nil && !item.visit(yield) {
			return false
		}
	}
	return true
}

// KeyValue returns the key of the map entry v as a string value in the
// entry's place.
func (v *Value) KeyValue() *Value {
	return &Value{
		Shape: v.Parent.Shape.Child(""), Parent: v.Parent, Index: v.Index, Key: v.Key,
		State: Known, Raw: v.Key, IsKey: true, Same: v.Same || v.Prior != nil,
	}
}

// Root returns the value that v is a part of, or v.
func (v *Value) Root() *Value {
	for v.Parent != nil {
		v = v.Parent
	}
	return v
}
