package reify

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// This file compares nested Go values. A shape, which may be nil, says which lists
// are sets.

// Equal reports whether two known values are the same.
func Equal(s *value.Shape, a, b any) bool { return len(differences(nil, "", s, a, b)) == 0 }

// differences appends the flat keys at which a and b differ.
func differences(keys []string, key string, s *value.Shape, a, b any) []string {
	paired := pairs(s, a, b, func(step string, s *value.Shape, a, b any) {
		keys = differences(keys, strings.TrimPrefix(key+"."+step, "."), s, a, b)
	})
	differ := !paired && canonical(s, a) != canonical(s, b)
	if differ || a == value.Sentinel {
		keys = append(keys, key)
		return appendParts(keys, key, a)
	}
	return keys
}

// appendParts appends the flat keys of everything inside v.
func appendParts(keys []string, key string, v any) []string {
	pairs(nil, v, v, func(step string, _ *value.Shape, part, _ any) {
		keys = appendParts(append(keys, key+"."+step), key+"."+step, part)
	})
	return keys
}

// pairs visits the corresponding parts of two maps, or of two lists of one length,
// and reports whether a and b are such.
func pairs(s *value.Shape, a, b any, visit func(step string, s *value.Shape, a, b any)) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		if !ok {
			return false
		}
		for key := range a {
			visit(key, s.Part(key), a[key], b[key])
		}
		for key := range b {
			if _, both := a[key]; !both {
				visit(key, s.Part(key), nil, b[key])
			}
		}
		return true
	case []any:
		b, ok := b.([]any)
		if !ok || len(a) != len(b) || s != nil && s.Type == value.Set {
			return false
		}
		for i := range a {
			visit(strconv.Itoa(i), s.Part(""), a[i], b[i])
		}
		return true
	}
	return false
}

// canonical returns a text that is the same for equal values.
func canonical(s *value.Shape, v any) string {
	var parts []string
	switch v := v.(type) {
	case string:
		return "s" + v
	case map[string]any:
		for key, part := range v {
			parts = append(parts, strconv.Quote(key)+strconv.Quote(canonical(s.Part(key), part)))
		}
		slices.Sort(parts)
	case []any:
		for _, part := range v {
			parts = append(parts, strconv.Quote(canonical(s.Part(""), part)))
		}
		if s != nil && s.Type == value.Set {
			slices.Sort(parts)
		}
	default:
		return fmt.Sprint(v)
	}
	return "(" + strings.Join(parts, "")
}

// RevertIgnored undoes the changes in an SDK plan that Terraform may discard because of ignore_changes.
// Those are the changes in places where the configuration equals the state. It may modify planned, and
// returns the result.
func RevertIgnored(s *value.Shape, planned, config, prior any) any {
	if Equal(s, config, prior) {
		return prior
	}
	pairs(s, config, prior, func(step string, s *value.Shape, config, prior any) {
		switch planned := planned.(type) {
		case map[string]any:
			if part := RevertIgnored(s, planned[step], config, prior); part != nil || planned[step] != nil {
				planned[step] = part
			}
		case []any:
			if i, err := strconv.Atoi(step); err == nil && i < len(planned) {
				planned[i] = RevertIgnored(s, planned[i], config, prior)
			}
		}
	})
	return planned
}
