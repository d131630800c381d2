package sdkv2

import (
	"math/big"

	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// native returns v as nested Go values, with value.Sentinel for unknowns.
func native(v cty.Value) any {
	switch t := v.Type(); {
	case !v.IsKnown():
		return value.Sentinel
	case v.IsNull():
		return nil
	case t == cty.String:
		return v.AsString()
	case t == cty.Bool:
		return v.True()
	case t == cty.Number:
		number := v.AsBigFloat()
		if i, accuracy := number.Int64(); accuracy == big.Exact && int64(int(i)) == i {
			return int(i)
		}
		f, _ := number.Float64()
		return f
	case t.IsMapType() || t.IsObjectType():
		entries := map[string]any{}
		for it := v.ElementIterator(); it.Next(); {
			key, entry := it.Element()
			entries[key.AsString()] = native(entry)
		}
		return entries
	}
	elems := []any{}
	for it := v.ElementIterator(); it.Next(); {
		_, elem := it.Element()
		elems = append(elems, native(elem))
	}
	return elems
}

// attribute returns an attribute of a known object, or nil if it has none.
func attribute(object cty.Value, name string) any {
	if !object.Type().HasAttribute(name) {
		return nil
	}
	return native(object.GetAttr(name))
}

// isObject reports whether v has attributes to read. The SDK gives a null or
// the zero cty.Value when a request did not come through the protocol.
func isObject(v cty.Value) bool {
	return !v.IsNull() && v.IsKnown() && v.Type().IsObjectType()
}
