// Package lookup makes up the state or configuration with which one of the provider's own types reads
// an object, and interprets the result. It sends no request.
package lookup

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// ErrUnfit is in the error for a text that does not spell the number or bool that its attribute takes.
// The text may be the user's, so this need not be a mistake of the author's.
var ErrUnfit = errors.New("does not fit")

// plain returns a copy of the arguments that has only the types of decoded JSON.
func plain(arguments map[string]any) (copied map[string]any, err error) {
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return nil, err
	}
	d := json.NewDecoder(bytes.NewReader(encoded))
	d.UseNumber()
	err = d.Decode(&copied)
	return copied, err
}

func isEmpty(argument any) bool { return argument == nil || argument == "" }

// convert returns a plain argument as a value of type t, whose shape is s. As in Terraform, strings,
// numbers and bools stand for each other.
func convert(t tftypes.Type, s *value.Shape, argument any) (tftypes.Value, error) {
	if isEmpty(argument) {
		if s.Block && s.Type != value.Object { // Terraform sends absent blocks as an empty collection
			return zero(t, s), nil
		}
		return tftypes.NewValue(t, nil), nil
	}
	switch argument := argument.(type) {
	case []any:
		return convertList(t, s, argument)
	case map[string]any:
		if object, ok := t.(tftypes.Object); ok {
			return convertObject(object, s, argument)
		}
		return convertMap(t, s, argument)
	}
	return convertScalar(s, argument)
}

func convertScalar(s *value.Shape, argument any) (tftypes.Value, error) {
	text, kind := fmt.Sprint(argument), s.Type
	if kind == value.Dynamic {
		switch argument.(type) {
		case json.Number:
			kind = value.Number
		case bool:
			kind = value.Bool
		default:
			kind = value.String
		}
	}
	switch kind {
	case value.String:
		return tftypes.NewValue(tftypes.String, text), nil
	case value.Number:
		// An exponent is refused, since a short one can stand for more digits than fit in memory.
		const precision = 512 // Terraform's
		n, _, err := big.ParseFloat(text, 10, precision, big.ToNearestEven)
		if err == nil && !strings.ContainsFunc(text, unicode.IsLetter) {
			return tftypes.NewValue(tftypes.Number, n), nil
		}
	case value.Bool:
		if b, err := strconv.ParseBool(text); err == nil {
			return tftypes.NewValue(tftypes.Bool, b), nil
		}
	default:
		return tftypes.Value{}, mismatch(s, "a single value")
	}
	return tftypes.Value{}, fmt.Errorf("%q %w %s, which takes a %s", text, ErrUnfit, s.Address, kind)
}

func convertList(t tftypes.Type, s *value.Shape, arguments []any) (tftypes.Value, error) {
	var elementType tftypes.Type
	switch t := t.(type) {
	case tftypes.List:
		elementType = t.ElementType
	case tftypes.Set:
		elementType = t.ElementType
	default:
		return tftypes.Value{}, mismatch(s, "a slice")
	}
	elements := []tftypes.Value{}
	for _, argument := range arguments {
		if isEmpty(argument) { // the SDK takes no null element
			continue
		}
		element, err := convert(elementType, s.Elem, argument)
		if err != nil {
			return tftypes.Value{}, err
		}
		elements = append(elements, element)
	}
	return tftypes.NewValue(t, elements), nil
}

func convertMap(t tftypes.Type, s *value.Shape, arguments map[string]any) (tftypes.Value, error) {
	mapType, ok := t.(tftypes.Map)
	if !ok {
		return tftypes.Value{}, mismatch(s, "a map")
	}
	entries := map[string]tftypes.Value{}
	for _, key := range slices.Sorted(maps.Keys(arguments)) {
		if isEmpty(arguments[key]) {
			continue
		}
		entry, err := convert(mapType.ElementType, s.Elem, arguments[key])
		if err != nil {
			return tftypes.Value{}, err
		}
		entries[key] = entry
	}
	return tftypes.NewValue(t, entries), nil
}

func convertObject(t tftypes.Object, s *value.Shape, arguments map[string]any) (tftypes.Value, error) {
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if s.Field(name) == nil {
			return tftypes.Value{}, noAttribute(s, name)
		}
	}
	attributes := map[string]tftypes.Value{}
	for _, field := range s.Fields {
		attribute, err := convert(t.AttributeTypes[field.Name], field, arguments[field.Name])
		if err != nil {
			return tftypes.Value{}, err
		}
		attributes[field.Name] = attribute
	}
	return tftypes.NewValue(t, attributes), nil
}

// zero returns "", 0, false, an empty collection, or an object in which nothing is set.
func zero(t tftypes.Type, s *value.Shape) tftypes.Value {
	switch s.Type {
	case value.String:
		return tftypes.NewValue(t, "")
	case value.Number:
		return tftypes.NewValue(t, 0)
	case value.Bool:
		return tftypes.NewValue(t, false)
	}
	switch t := t.(type) {
	case tftypes.List, tftypes.Set:
		return tftypes.NewValue(t, []tftypes.Value{})
	case tftypes.Map:
		return tftypes.NewValue(t, map[string]tftypes.Value{})
	case tftypes.Object:
		object, _ := convertObject(t, s, nil) // only an argument can be wrong
		return object
	}
	return tftypes.NewValue(t, nil)
}

func mismatch(s *value.Shape, given string) error {
	return fmt.Errorf("%s takes a %s, not %s", s.Address, s.Describe(), given)
}

func noAttribute(s *value.Shape, name string) error {
	return fmt.Errorf("there is no attribute %s%s", s.Child(name).Address, near.Hint(near.Nearest(name, slices.Values(s.FieldNames()))))
}
