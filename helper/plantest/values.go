package plantest

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
)

// newObject converts one of a Case's maps. Errors start with its name, at.
func newObject(at string, schema *tfprotov5.Schema, fields map[string]any) (object, error) {
	if schema == nil {
		schema = &tfprotov5.Schema{}
	}
	value, err := convert(at, schema.ValueType(), schema.Block, fields)
	if err != nil {
		return object{}, err
	}
	return encode(schema, value)
}

// newState returns the state as a state file would hold it, or nil for none.
func newState(schema *tfprotov5.Schema, fields map[string]any) (*tfprotov5.RawState, error) {
	if fields == nil {
		return nil, nil
	}
	if _, err := newObject("State", schema, fields); err != nil {
		return nil, err
	}
	if fields = maps.Clone(fields); fields["id"] == nil {
		fields["id"] = "plantest"
	}
	encoded, err := json.Marshal(fields)
	return &tfprotov5.RawState{JSON: encoded}, err
}

// convert makes a value of type want. Where that is a block, or a collection of
// them, block is its schema.
func convert(at string, want tftypes.Type, block *tfprotov5.SchemaBlock, value any) (tftypes.Value, error) {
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
	switch t := want.(type) {
	case tftypes.List:
		return convertElements(at, t, t.ElementType, block, v)
	case tftypes.Set:
		return convertElements(at, t, t.ElementType, block, v)
	case tftypes.Map:
		return convertMap(at, t, v)
	case tftypes.Object:
		return convertObject(at, t, block, v)
	}
	return convertPrimitive(at, want, v)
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

func convertElements(at string, want, element tftypes.Type, block *tfprotov5.SchemaBlock, v reflect.Value) (tftypes.Value, error) {
	if v.Kind() != reflect.Slice && v.Kind() != reflect.Array {
		return mismatch(at, "a slice", v)
	}
	elements := make([]tftypes.Value, v.Len())
	for i := range elements {
		var err error
		if elements[i], err = convert(fmt.Sprintf("%s[%d]", at, i), element, block, v.Index(i).Interface()); err != nil {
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

func convertObject(at string, want tftypes.Object, block *tfprotov5.SchemaBlock, v reflect.Value) (tftypes.Value, error) {
	given, ok := entries(v)
	if !ok {
		return mismatch(at, "a map with string keys", v)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if want.AttributeTypes[name] == nil {
			return tftypes.Value{}, fmt.Errorf("%s: no attribute or block %q%s", at, name, near.Hint(near.Nearest(name, maps.Keys(want.AttributeTypes))))
		}
	}
	blocks := map[string]*tfprotov5.SchemaBlock{}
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
