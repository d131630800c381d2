package reify

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// coerce converts as loosely as the SDK does: a default from the environment
// is a string, whatever the attribute's type.
func coerce(raw any, typ value.Type) (any, bool) {
	var text string
	switch r := raw.(type) {
	case string:
		if typ == value.String {
			return raw, true
		}
		text = cmp.Or(r, "0")
	case float64:
		text = strconv.FormatFloat(r, 'f', -1, 64)
	case int:
		if typ == value.Int {
			return raw, true
		}
		text = strconv.Itoa(r)
	case []any, map[string]any:
		return nil, false
	default:
		text = fmt.Sprint(raw)
	}
	switch typ {
	case value.Number:
		if i, err := strconv.Atoi(text); err == nil {
			return i, true
		}
		f, _ := strconv.ParseFloat(text, 64) // out of range, it is an infinity
		return f, true
	case value.Int:
		i, err := strconv.ParseInt(text, 0, 0)
		return int(i), err == nil
	case value.Float:
		f, err := strconv.ParseFloat(text, 64)
		return f, err == nil
	case value.Bool:
		b, err := strconv.ParseBool(text)
		return b, err == nil
	}
	return text, true
}
