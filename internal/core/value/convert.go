package value

import (
	"reflect"
)

// Fits reports whether values of the shape can be given to a check of type t:
// the type that ResourceDiff.Get uses, or a slice or map of a type that fits
// the elements.
func (s *Shape) Fits(t reflect.Type) bool {
	switch {
	case t == nil, s.Type == Dynamic, s.Type == Number && t == reflect.TypeFor[float64]():
		return true
	case reflect.TypeOf(s.Zero()).AssignableTo(t):
		return true
	}
	return s.Type.fitsCollection(t) && s.Elem.Fits(t.Elem())
}

func (typ Type) fitsCollection(t reflect.Type) bool {
	if typ == Map {
		return t.Kind() == reflect.Map && t.Key() == reflect.TypeFor[string]()
	}
	return (typ == List || typ == Set) && t.Kind() == reflect.Slice
}

// As returns Go converted to t by the rules of Fits; a nil t takes anything.
func (v *Value) As(t reflect.Type) (any, bool) {
	raw := v.Go()
	whole, isWhole := raw.(int)
	switch {
	case t == nil:
		return raw, true
	case raw == nil: // a null inside a dynamic value
		return reflect.Zero(t).Interface(), true
	case reflect.TypeOf(raw).AssignableTo(t):
		return raw, true
	case isWhole && v.Shape.Type == Number && t == reflect.TypeFor[float64]():
		return float64(whole), true
	}
	if !v.Shape.Type.fitsCollection(t) {
		return nil, false
	}
	var out reflect.Value
	if t.Kind() == reflect.Map {
		out = reflect.MakeMapWithSize(t, len(v.Items))
	} else {
		out = reflect.MakeSlice(t, len(v.Items), len(v.Items))
	}
	for i, item := range v.Items {
		elem, ok := item.As(t.Elem())
		switch {
		case !ok:
			return nil, false
		case elem == nil && t.Kind() == reflect.Map:
			out.SetMapIndex(reflect.ValueOf(item.Key), reflect.Zero(t.Elem()))
		case elem == nil: // the slice has a zero value there
		case t.Kind() == reflect.Map:
			out.SetMapIndex(reflect.ValueOf(item.Key), reflect.ValueOf(elem))
		default:
			out.Index(i).Set(reflect.ValueOf(elem))
		}
	}
	return out.Interface(), true
}
