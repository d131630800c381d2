package plantest

import (
	"encoding/json"
	"maps"
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// newState returns the state as a state file would hold it, or nil for none.
func newState(schema *tfprotov6.Schema, fields map[string]any, id string) (*tfprotov6.RawState, error) {
	if fields == nil {
		return nil, nil
	}
	if object, _ := schema.ValueType().(tftypes.Object); fields["id"] == nil && tftypes.String.Equal(object.AttributeTypes["id"]) {
		fields = maps.Clone(fields)
		fields["id"] = id
	}
	state, err := newObject("State", schema, fields)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(stored(schema.ValueType(), state.value))
	return &tfprotov6.RawState{JSON: encoded}, err
}

// stored returns a known value in the form that encodes as a state's JSON.
func stored(declared tftypes.Type, v tftypes.Value) any {
	if v.IsNull() {
		return nil
	}
	if tftypes.DynamicPseudoType.Equal(declared) {
		return map[string]any{"type": v.Type(), "value": stored(v.Type(), v)}
	}
	part := func(step tftypes.AttributePathStep, v tftypes.Value) any {
		t, _ := declared.ApplyTerraform5AttributePathStep(step) // the value has that type
		return stored(t.(tftypes.Type), v)
	}
	var elements []tftypes.Value
	var entries map[string]tftypes.Value
	var number big.Float
	var text string
	var flag bool
	switch {
	case v.As(&elements) == nil:
		list := make([]any, len(elements))
		for i, element := range elements {
			if _, isSet := declared.(tftypes.Set); isSet {
				list[i] = part(tftypes.ElementKeyValue(element), element)
			} else {
				list[i] = part(tftypes.ElementKeyInt(i), element)
			}
		}
		return list
	case v.As(&entries) == nil:
		object := map[string]any{}
		for key, entry := range entries {
			if _, isMap := declared.(tftypes.Map); isMap {
				object[key] = part(tftypes.ElementKeyString(key), entry)
			} else {
				object[key] = part(tftypes.AttributeName(key), entry)
			}
		}
		return object
	case v.As(&number) == nil:
		return json.Number(number.Text('f', -1))
	case v.As(&text) == nil:
		return text
	}
	return v.As(&flag) == nil && flag
}
