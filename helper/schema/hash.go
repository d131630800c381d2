package schema

import (
	"bytes"
	"slices"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Providers call these functions once for each element of a set, which is too often to convert the
// schema first. So these functions walk our Schema and Resource, and call the SDK for the parts that
// contain neither. Hashes are stored in the state, so the bytes must equal the SDK's.

// HashResource is [sdk.HashResource] for this package's Resource.
func HashResource(resource *Resource) SchemaSetFunc {
	return func(v any) int {
		var buf bytes.Buffer
		SerializeResourceForHash(&buf, v, resource)
		return sdk.HashString(buf.String())
	}
}

// HashSchema is [sdk.HashSchema] for this package's Schema.
func HashSchema(schema *Schema) SchemaSetFunc {
	return func(v any) int {
		var buf bytes.Buffer
		SerializeValueForHash(&buf, v, schema)
		return sdk.HashString(buf.String())
	}
}

// SerializeResourceForHash is [sdk.SerializeResourceForHash] for this package's Resource.
func SerializeResourceForHash(buf *bytes.Buffer, val any, resource *Resource) {
	if val == nil {
		return
	}
	attributes, object := resource.SchemaMap(), val.(map[string]any)
	for _, name := range hashedNames(make([]string, 0, 16), attributes) {
		buf.WriteString(name)
		buf.WriteByte(':')
		SerializeValueForHash(buf, object[name], attributes[name])
	}
}

// hashedNames fills the empty slice names with the attributes that identify an
// object, sorted: those that a user can set or, when there are none, all.
func hashedNames(names []string, attributes map[string]*Schema) []string {
	for name, s := range attributes {
		if s.Required || s.Optional {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		for name := range attributes {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// SerializeValueForHash is [sdk.SerializeValueForHash] for this package's Schema.
func SerializeValueForHash(buf *bytes.Buffer, val any, schema *Schema) {
	switch {
	case val == nil:
		sdk.SerializeValueForHash(buf, nil, nil)
	case schema.Type == TypeList && isOwnElem(schema.Elem):
		serializeElements(buf, "(", val.([]any), schema.Elem, ");")
	case schema.Type == TypeSet && isOwnElem(schema.Elem):
		serializeElements(buf, "{", val.(*Set).List(), schema.Elem, "};")
	default:
		sdk.SerializeValueForHash(buf, val, &sdk.Schema{Type: schema.Type, Elem: schema.Elem})
	}
}

func isOwnElem(elem any) bool {
	switch elem.(type) {
	case *Schema, *Resource:
		return true
	}
	return false
}

func serializeElements(buf *bytes.Buffer, opening string, values []any, elem any, closing string) {
	buf.WriteString(opening)
	for _, v := range values {
		if block, ok := elem.(*Resource); ok {
			buf.WriteByte('<')
			SerializeResourceForHash(buf, v, block)
			buf.WriteString(">;")
		} else {
			SerializeValueForHash(buf, v, elem.(*Schema))
		}
	}
	buf.WriteString(closing)
}
