package value

import (
	"reflect"
	"slices"
	"strings"
)

// Go returns a new copy of v in the type that ResourceDiff.Get uses, with
// zero values for what is unset. v must not be Waiting.
func (v *Value) Go() any {
	if v.Raw != nil {
		return v.Raw
	}
	if v.State != Known {
		return v.Shape.Zero()
	}
	if v.Shape.Type == Map || v.Shape.Type == Object {
		m := make(map[string]any, len(v.Items))
		for _, item := range v.Items {
			if item.Shape.Derived == nil {
				m[item.Key] = item.Go()
			}
		}
		return m
	}
	list := make([]any, len(v.Items))
	for i, item := range v.Items {
		list[i] = item.Go()
	}
	if v.Shape.NewSet != nil {
		return v.Shape.NewSet(list)
	}
	return list
}

// Zero returns what ResourceDiff.Get gives for an unset value of the shape.
func (s *Shape) Zero() any {
	if s.NewSet != nil {
		return s.NewSet(nil)
	}
	return [...]any{String: "", Int: 0, Float: 0.0, Bool: false, Number: 0, Dynamic: nil, List: []any{}, Set: []any{}, Map: map[string]any{}, Object: map[string]any{}}[s.Type]
}

// Of wraps a Go value that came without a schema, as when a check is called
// directly. key is the name that validators see.
func Of(key string, raw any) *Value {
	v := infer(raw)
	v.Key = key
	return v
}

func infer(raw any) *Value {
	v := &Value{Shape: &Shape{}, State: Known, Raw: raw}
	parts := reflect.ValueOf(raw)
	if set, ok := raw.(interface{ List() []any }); ok && (parts.Kind() != reflect.Pointer || !parts.IsNil()) {
		v.Shape.Type, parts = Set, reflect.ValueOf(set.List())
	}
	switch {
	case raw == nil:
		v.State = Unset
	case raw == Sentinel:
		v.State, v.Raw = Unknown, nil
	case parts.Kind() == reflect.Slice:
		if v.Shape.Type != Set {
			v.Shape.Type = List
		}
		for i := range parts.Len() {
			v.Items = append(v.Items, infer(parts.Index(i).Interface()))
		}
	case parts.Kind() == reflect.Map && parts.Type().Key().Kind() == reflect.String:
		v.Shape.Type = Map
		for key, item := range parts.Seq2() {
			v.Items = append(v.Items, Of(key.String(), item.Interface()))
		}
		slices.SortFunc(v.Items, func(a, b *Value) int { return strings.Compare(a.Key, b.Key) })
	case parts.CanInt():
		v.Shape.Type = Int
	case parts.CanFloat():
		v.Shape.Type = Float
	case parts.Kind() == reflect.Bool:
		v.Shape.Type = Bool
	}
	for i, item := range v.Items {
		item.Parent, item.Index = v, i
		v.Partial = v.Partial || item.Waiting()
	}
	return v
}
