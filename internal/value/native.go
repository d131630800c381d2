package value

import (
	"reflect"
	"slices"
	"strings"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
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
	if v.Shape.Kind == Map || v.Shape.Kind == Object {
		m := make(map[string]any, len(v.Items))
		for _, item := range v.Items {
			m[item.Key] = item.Go()
		}
		return m
	}
	list := make([]any, len(v.Items))
	for i, item := range v.Items {
		list[i] = item.Go()
	}
	if v.Shape.Kind == Set {
		return sdk.NewSet(v.Shape.emptySet().F, list)
	}
	return list
}

// Zero returns what ResourceDiff.Get gives for an unset value of the shape.
func (s *Shape) Zero() any {
	if s.Kind == Set {
		return s.emptySet()
	}
	return [...]any{String: "", Int: 0, Float: 0.0, Bool: false, List: []any{}, Map: map[string]any{}, Object: map[string]any{}}[s.Kind]
}

func (s *Shape) emptySet() *sdk.Set {
	schema := s.Schema
	if _, bare := schema.Elem.(sdk.ValueType); bare {
		schema = &sdk.Schema{Type: sdk.TypeSet, Set: schema.Set, Elem: s.Elem.Schema}
	}
	set, _ := schema.ZeroValue().(*sdk.Set)
	return set
}

// Of wraps a Go value that came without a schema, as when a check is called
// directly. key is the name that validators see.
func Of(key string, raw any) *Value {
	v := infer(raw)
	v.Key = key
	return v
}

func infer(raw any) *Value {
	v := &Value{Shape: inferredShape(String), State: Known, Raw: raw}
	parts := reflect.ValueOf(raw)
	if set, ok := raw.(*sdk.Set); ok && set != nil {
		v.Shape.Kind, parts = Set, reflect.ValueOf(set.List())
	}
	switch {
	case raw == nil:
		v.State = Unset
	case raw == Sentinel:
		v.State, v.Raw = Unknown, nil
	case parts.Kind() == reflect.Slice:
		v.Shape.Kind = max(v.Shape.Kind, List)
		for i := range parts.Len() {
			v.Items = append(v.Items, infer(parts.Index(i).Interface()))
		}
	case parts.Kind() == reflect.Map && parts.Type().Key().Kind() == reflect.String:
		v.Shape.Kind = Map
		for key, item := range parts.Seq2() {
			v.Items = append(v.Items, Of(key.String(), item.Interface()))
		}
		slices.SortFunc(v.Items, func(a, b *Value) int { return strings.Compare(a.Key, b.Key) })
	case parts.CanInt():
		v.Shape.Kind = Int
	case parts.CanFloat():
		v.Shape.Kind = Float
	case parts.Kind() == reflect.Bool:
		v.Shape.Kind = Bool
	}
	for i, item := range v.Items {
		item.Parent, item.Index = v, i
		v.Partial = v.Partial || item.Waiting()
	}
	return v
}

var noSchema = &sdk.Schema{}

func inferredShape(k Kind) *Shape { return &Shape{Kind: k, Schema: noSchema} }
