package plantest

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
)

// newObject converts one of a Case's maps. Errors start with its name, at.
func newObject(at string, schema *tfprotov6.Schema, fields map[string]any) (object, error) {
	if schema == nil {
		schema = &tfprotov6.Schema{}
	}
	value, err := convert(at, schema.ValueType(), schema.Block, fields)
	if err != nil {
		return object{}, err
	}
	return encode(schema, value)
}

// convert makes a value of type want. Where that is a block, or a collection of
// them, block is its schema.
func convert(at string, want tftypes.Type, block *tfprotov6.SchemaBlock, value any) (tftypes.Value, error) {
	switch value.(type) {
	case nil:
		return tftypes.NewValue(want, nil), nil
	case unknown:
		if strings.HasPrefix(at, "State.") {
			return tftypes.Value{}, fmt.Errorf("%s: a state cannot hold Unknown", at)
		}
		return tftypes.NewValue(want, tftypes.UnknownValue), nil
	}
	v := reflect.ValueOf(value)
	if tftypes.DynamicPseudoType.Equal(want) {
		want = typeOf(v)
	}
	switch t := want.(type) {
	case tftypes.List:
		return convertElements(at, t, func(int) tftypes.Type { return t.ElementType }, block, v)
	case tftypes.Set:
		return convertElements(at, t, func(int) tftypes.Type { return t.ElementType }, block, v)
	case tftypes.Tuple:
		if v.Kind() != reflect.Slice || v.Len() != len(t.ElementTypes) {
			return mismatch(at, fmt.Sprintf("a slice of %d", len(t.ElementTypes)), v)
		}
		return convertElements(at, t, func(i int) tftypes.Type { return t.ElementTypes[i] }, nil, v)
	case tftypes.Map:
		return convertMap(at, t, v)
	case tftypes.Object:
		return convertObject(at, t, block, v)
	}
	return convertPrimitive(at, want, v)
}

// typeOf returns the type that Terraform gives a literal in a dynamic attribute.
func typeOf(v reflect.Value) tftypes.Type {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	given, isObject := entries(v)
	switch {
	case !v.IsValid() || v.Type() == reflect.TypeOf(Unknown):
		return tftypes.DynamicPseudoType
	case isObject:
		attributes := map[string]tftypes.Type{}
		for name, attribute := range given {
			attributes[name] = typeOf(reflect.ValueOf(attribute))
		}
		return tftypes.Object{AttributeTypes: attributes}
	case v.Kind() == reflect.Slice:
		elements := []tftypes.Type{}
		for _, element := range v.Seq2() {
			elements = append(elements, typeOf(element))
		}
		return tftypes.Tuple{ElementTypes: elements}
	case v.Kind() == reflect.String:
		return tftypes.String
	case v.Kind() == reflect.Bool:
		return tftypes.Bool
	}
	return tftypes.Number
}

func convertPrimitive(at string, want tftypes.Type, v reflect.Value) (tftypes.Value, error) {
	var inner any
	switch {
	case want.Is(tftypes.String) && v.Kind() == reflect.String:
		inner = v.String()
	case want.Is(tftypes.Bool) && v.Kind() == reflect.Bool:
		inner = v.Bool()
	case want.Is(tftypes.Number) && v.CanInt():
		inner = v.Int()
	case want.Is(tftypes.Number) && v.CanUint():
		inner = v.Uint()
	case want.Is(tftypes.Number) && v.CanFloat() && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
		inner = big.NewFloat(v.Float())
	default:
		return mismatch(at, "a "+strings.ToLower(strings.TrimPrefix(want.String(), "tftypes.")), v)
	}
	return tftypes.NewValue(want, inner), nil
}

func convertElements(at string, want tftypes.Type, element func(i int) tftypes.Type, block *tfprotov6.SchemaBlock, v reflect.Value) (tftypes.Value, error) {
	if v.Kind() != reflect.Slice && v.Kind() != reflect.Array {
		return mismatch(at, "a slice", v)
	}
	elements := make([]tftypes.Value, v.Len())
	for i := range elements {
		var err error
		if elements[i], err = convert(fmt.Sprintf("%s[%d]", at, i), element(i), block, v.Index(i).Interface()); err != nil {
			return tftypes.Value{}, err
		}
		if block != nil && elements[i].IsNull() {
			return tftypes.Value{}, fmt.Errorf("%s[%d]: a block cannot be nil", at, i)
		}
	}
	return tftypes.NewValue(want, elements), nil
}

func convertMap(at string, want tftypes.Map, v reflect.Value) (tftypes.Value, error) {
	given, ok := entries(v)
	if !ok {
		return mismatch(at, "a map with string keys", v)
	}
	elements := map[string]tftypes.Value{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		var err error
		if elements[key], err = convert(at+"["+strconv.Quote(key)+"]", want.ElementType, nil, given[key]); err != nil {
			return tftypes.Value{}, err
		}
	}
	return tftypes.NewValue(want, elements), nil
}

func convertObject(at string, want tftypes.Object, block *tfprotov6.SchemaBlock, v reflect.Value) (tftypes.Value, error) {
	given, ok := entries(v)
	if !ok {
		return mismatch(at, "a map with string keys", v)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if want.AttributeTypes[name] == nil {
			return tftypes.Value{}, fmt.Errorf("%s: no attribute or block %q%s", at, name, near.Hint(near.Nearest(name, maps.Keys(want.AttributeTypes))))
		}
	}
	blocks := map[string]*tfprotov6.SchemaBlock{}
	if block != nil {
		for _, nested := range block.BlockTypes {
			blocks[nested.TypeName] = nested.Block
			if given[nested.TypeName] == nil && repeats(nested) {
				given[nested.TypeName] = []any{} // Terraform sends absent blocks as empty, not null.
			}
		}
	}
	fields := map[string]tftypes.Value{}
	for _, name := range slices.Sorted(maps.Keys(want.AttributeTypes)) {
		var err error
		if fields[name], err = convert(at+"."+name, want.AttributeTypes[name], blocks[name], given[name]); err != nil {
			return tftypes.Value{}, err
		}
	}
	return tftypes.NewValue(want, fields), nil
}

// entries copies any map with string keys.
func entries(v reflect.Value) (map[string]any, bool) {
	if v.Kind() != reflect.Map || v.Type().Key().Kind() != reflect.String {
		return nil, false
	}
	m := make(map[string]any, v.Len())
	for key, value := range v.Seq2() {
		m[key.String()] = value.Interface()
	}
	return m, true
}

func mismatch(at, want string, got reflect.Value) (tftypes.Value, error) {
	return tftypes.Value{}, fmt.Errorf("%s: want %s, got %v (%s)", at, want, got, got.Type())
}
