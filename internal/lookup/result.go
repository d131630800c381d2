package lookup

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// Secrets returns those in a state or configuration, which may be nil.
func Secrets(shape *value.Shape, object *wire.Encoded) secret.Set {
	names := shape.SecretFields()
	return reify.FromState.Object(shape, names, object.Object(names)).Secrets()
}

// IsNothing reports whether a data source has returned no object. If its Read leaves the id empty, the
// SDK returns an object in which nothing is set.
func IsNothing(result *wire.Encoded) bool {
	for _, attribute := range result.Object(nil) {
		if isSet(attribute) {
			return false
		}
	}
	return true
}

// IsUnanswered reports whether a data source has computed attributes, and has set none of them. The
// Framework returns the configuration if a Read ends early, so such a result says nothing.
func IsUnanswered(shape *value.Shape, config, result *wire.Encoded) bool {
	sent, got, expected := config.Object(nil), result.Object(nil), false
	for _, field := range shape.Fields {
		if !field.Computed || sent[field.Name] != nil {
			continue
		}
		if got[field.Name] != nil {
			return false
		}
		expected = true
	}
	return expected
}

// isSet is false for an empty list too, since that is how an absent block is sent.
func isSet(attribute any) bool {
	list, isList := attribute.([]any)
	return attribute != nil && (!isList || len(list) > 0)
}

// CheckKeys returns an error unless the path leads to strings or numbers.
func CheckKeys(shape *value.Shape, path string) error {
	for name := range strings.SplitSeq(path, ".") {
		if shape.Type == value.Dynamic {
			return nil
		}
		field := shape.Field(name)
		if field == nil {
			return noAttribute(shape, name)
		}
		shape = field
		for shape.Elem != nil {
			shape = shape.Elem
		}
	}
	if shape.Type == value.Object || shape.Type == value.Bool {
		return fmt.Errorf("%s holds a %s, not a string or number", path, shape.Type)
	}
	return nil
}

// Keys returns the strings and whole numbers at a path in a result. The path passes through every
// element of a list, set or map.
func Keys(shape *value.Shape, path string, result *wire.Encoded) []string {
	steps := strings.Split(path, ".")
	return appendKeys(nil, shape, steps, result.Object(steps[:1]))
}

// appendKeys has a nil shape inside a dynamic value.
func appendKeys(keys []string, shape *value.Shape, steps []string, v any) []string {
	var elements []any
	switch v := v.(type) {
	case []any:
		elements = v
	case map[string]any:
		if len(steps) > 0 && (shape == nil || shape.Type != value.Map) {
			return appendKeys(keys, shape.Part(steps[0]), steps[1:], v[steps[0]])
		}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			elements = append(elements, v[key])
		}
	default:
		if key := wire.Text(v); key != "" && len(steps) == 0 {
			return append(keys, key)
		}
	}
	for _, element := range elements {
		keys = appendKeys(keys, shape.Part(""), steps, element)
	}
	return keys
}
