// Package fieldtest tests conversions between two struct types that have the same fields.
package fieldtest

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hashicorp/go-hclog"
)

// Carried tests that convert copies each exported field of its result, except those named. It sets one
// field of the input at a time. That field must be set in the result, and no other may change. If the
// field has the same type on both sides, and is not a function, the values must be equal too.
func Carried[From any](t *testing.T, convert func(*From) any, except ...string) {
	t.Helper()
	zero := reflect.Indirect(reflect.ValueOf(convert(new(From))))
	for i := range zero.NumField() {
		field := zero.Type().Field(i)
		if !field.IsExported() || slices.Contains(except, field.Name) {
			continue
		}
		from := new(From)
		in := reflect.ValueOf(from).Elem().FieldByName(field.Name)
		if !in.IsValid() {
			t.Errorf("%T has no field %s", from, field.Name)
			continue
		}
		if !fill(in) {
			t.Errorf("cannot make a value for %T.%s", from, field.Name)
			continue
		}
		converted := reflect.Indirect(reflect.ValueOf(convert(from)))
		for i := range converted.NumField() {
			f, out := converted.Type().Field(i), converted.Field(i)
			switch {
			case !f.IsExported() || slices.Contains(except, f.Name):
			case f.Name != field.Name:
				if out.IsZero() != zero.FieldByName(f.Name).IsZero() {
					t.Errorf("%T.%s arrives in %s", from, field.Name, f.Name)
				}
			case out.IsZero():
				t.Errorf("%T.%s is lost", from, field.Name)
			case out.Type() == in.Type() && in.Kind() != reflect.Func && !reflect.DeepEqual(out.Interface(), in.Interface()):
				t.Errorf("%T.%s is %v, want %v", from, field.Name, out, in)
			}
		}
	}
}

// fill gives v some value that is not zero, and reports whether it could.
func fill(v reflect.Value) bool {
	switch t := v.Type(); {
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.String:
		v.SetString("x")
	case v.CanInt():
		v.SetInt(1)
	case v.CanUint():
		v.SetUint(1)
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
	case t.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(t, 1, 1))
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
	case t.Kind() == reflect.Func:
		v.Set(reflect.MakeFunc(t, func([]reflect.Value) (results []reflect.Value) {
			for i := range t.NumOut() {
				results = append(results, reflect.Zero(t.Out(i)))
			}
			return results
		}))
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				fill(field)
			}
		}
	case t.Kind() == reflect.Interface:
		for _, value := range []any{"x", new(testing.T), hclog.NewNullLogger()} {
			if reflect.TypeOf(value).Implements(t) {
				v.Set(reflect.ValueOf(value))
				break
			}
		}
	}
	return !v.IsZero()
}
