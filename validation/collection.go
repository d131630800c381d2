package validation

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Each runs the checks on every known element of a list, set or map, and reports each finding at its
// element. Unlike a check on the whole collection, it does not wait for the unknown elements.
func Each[E any](checks ...Check[E]) Check[any] {
	return seal[any](&check.Check{Op: check.OpEach, Parts: trees("Each", checks)})
}

// EachKey runs the checks on every key of a map, even where the value is unknown.
func EachKey(checks ...Check[string]) Check[any] {
	return seal[any](&check.Check{Op: check.OpKeys, Parts: trees("EachKey", checks)})
}

// Field runs the checks on one attribute of a block, or one entry of a map, if
// that is set and known. For a list or set of blocks, put it inside [Each].
func Field[F any](name string, checks ...Check[F]) Check[any] {
	return seal[any](&check.Check{Op: check.OpField, Name: name, Parts: trees("Field", checks)})
}

// RequiredKeys rejects a map once for each of the keys that it lacks. The values
// may be unknown. Like every check, it does not run on a map that is unset.
func RequiredKeys(keys ...string) Check[any] {
	keys = slices.Clone(keys)
	fits := func(s *value.Shape) error {
		if s.Type != value.Map {
			return fmt.Errorf("RequiredKeys needs a map, not a value of type %s", s.Describe())
		}
		return nil
	}
	return inspection(fits, func(v *value.Value) (findings []outcome.Finding) {
		for _, key := range keys {
			if v.Child(key) == nil {
				findings = append(findings, outcome.One(outcome.Rejected, "the key %s is required", words.Own(strconv.Quote(key)))...)
			}
		}
		return findings
	})
}

// Unique rejects each element of a list, set or map that equals an earlier one. If you give fields, it
// compares only those attributes of each block. It skips an element if a compared value is unknown, or
// if all of them are unset.
func Unique(fields ...string) Check[any] {
	fields = slices.Clone(fields)
	return inspection(func(s *value.Shape) error { return hasElements(s, fields) }, func(v *value.Value) (findings []outcome.Finding) {
		first := map[string]*value.Value{}
		for _, elem := range v.Items {
			parts := []*value.Value{elem}
			if len(fields) > 0 {
				parts = parts[:0]
				for _, name := range fields {
					parts = append(parts, elem.Child(name))
				}
			}
			key, ok := identity(parts)
			if earlier := first[key]; ok && earlier != nil {
				findings = append(findings, duplicate(earlier, parts, fields))
			} else if ok {
				first[key] = elem
			}
		}
		return findings
	})
}

func hasElements(s *value.Shape, fields []string) error {
	if s.Type.Scalar() || s.Type == value.Object {
		return fmt.Errorf("Unique needs a list, set or map, not a value of type %s", s.Describe())
	}
	for _, name := range fields {
		if s.Elem != nil && s.Elem.Type != value.Map && s.Elem.Field(name) == nil {
			return fmt.Errorf("a field of Unique: %w", check.NoAttribute(s.Elem, name))
		}
	}
	return nil
}

// identity returns a key for the parts, and whether they can be compared.
func identity(parts []*value.Value) (key string, ok bool) {
	for _, part := range parts {
		key += ","
		switch {
		case part == nil || part.State == value.Unset:
		case part.Waiting() || rounded(part):
			return "", false
		default:
			key, ok = key+part.Identity(), true
		}
	}
	return key, ok
}

// rounded reports whether v has a number that is too large for a float64 to hold exactly.
func rounded(v *value.Value) bool {
	f, _ := v.Raw.(float64)
	return v.Shape.Type == value.Number && math.Abs(f) >= 1<<53 || slices.ContainsFunc(v.Items, rounded)
}

func duplicate(earlier *value.Value, parts []*value.Value, fields []string) outcome.Finding {
	at := parts[slices.IndexFunc(parts, func(part *value.Value) bool { return part != nil })]
	what, other := words.Own("the value"), "another element"
	if len(fields) > 0 {
		what = words.Own(strings.Join(fields, " and "))
	}
	if len(parts) == 1 && at.Shape.Type.Scalar() {
		what = words.Sprintf("%s %q", what, at.Word(at.Text()))
	}
	if earlier.Parent.Shape.Type == value.List {
		other = "element " + earlier.Step()
	}
	return outcome.Finding{Kind: outcome.Rejected, At: at, Message: words.Sprintf("%s must be unique, but %s has the same", what, words.Own(other))}
}

// inspection returns a check that can look at a partly unknown collection.
func inspection(fits func(*value.Shape) error, inspect func(*value.Value) []outcome.Finding) Check[any] {
	return seal[any](&check.Check{Op: check.OpInspect, Verify: fits, Inspect: func(v *value.Value) []outcome.Finding {
		if err := fits(v.Shape); err != nil { // called directly, with no schema to verify
			return outcome.Of(outcome.Mistake(err))
		}
		return inspect(v)
	}})
}
