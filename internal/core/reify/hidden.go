package reify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// This file finds the changes that a comparison with the state cannot show.

// sendsWriteOnly reports whether an update sends the write-only attribute v, which is never in the
// state. Providers signal that by a change to a second attribute. That one is tied to v by
// RequiredWith, or is named after it, like password_wo_version.
func (m *Marker) sendsWriteOnly(v *value.Value, parentKey string) bool {
	prefix := strings.TrimPrefix(parentKey+".", ".")
	stem := strings.TrimSuffix(v.Key, "_wo") + "_"
	names := func(keys []string, name string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return key[strings.LastIndexByte(key, '.')+1:] == name })
	}
	for _, s := range v.Parent.Shape.Fields {
		if s.WriteOnly || !s.Optional && !s.Required || !m.touched[prefix+s.Name] {
			continue
		}
		if strings.HasPrefix(s.Name, stem) || names(s.RequiredWith, v.Key) || names(v.Shape.RequiredWith, s.Name) {
			return true
		}
	}
	return false
}

// maxAttempts keeps suppressed from going quadratic on a large collection.
const maxAttempts = 1_000_000

// suppressed reports whether a DiffSuppressFunc, or a set's own hash, equates the
// scalar v with a prior value. The SDK only compares values at the same position,
// so this is needed for elements that moved, and in sets.
func (m *Marker) suppressed(v *value.Value) bool {
	if v.Parent.Parent == nil {
		return false
	}
	if hash := v.Parent.Shape.Hash; hash != nil && v.Parent.Shape.Type == value.Set {
		type byHash struct{}
		if v.Prior.Like(v, byHash{}, func(e *value.Value) string { return strconv.Itoa(hash(e.Go())) }) != nil {
			return true
		}
	}
	equals := Equivalent(v)
	return equals != nil && slices.ContainsFunc(v.Prior.Values, func(old *value.Value) bool {
		m.attempts++
		return m.attempts > maxAttempts || old.State == value.Known && equals(old.Text())
	})
}

// Equivalent returns a function that reports whether the DiffSuppressFunc of the
// scalar v equates it with a stored value, or nil if there is none to ask.
func Equivalent(v *value.Value) func(stored string) bool {
	suppress := v.Shape.Suppress
	if suppress == nil && v.Shape.Name == "" && v.Parent != nil && !v.IsKey {
		suppress = v.Parent.Shape.Suppress
	}
	if suppress == nil {
		return nil
	}
	key, text := v.FlatKey(), v.StateKey()
	equals := func(stored string) (yes bool) {
		defer func() { _ = recover() }() // it may need data that we do not have
		return suppress(key, stored, text)
	}
	if equals(value.Sentinel) { // the function ignores its arguments
		return nil
	}
	return equals
}

// markSuppressed marks as unchanged the values of a new resource that a DiffSuppressFunc keeps out of
// its diff. The API will not get them.
func (m *Marker) markSuppressed(v *value.Value, parentKey string, suppressible bool) {
	key := m.key(parentKey, v)
	if v.State != value.Known || key == noKey {
		return
	}
	suppressible = suppressible || v.Shape.Suppress != nil
	// An empty string or collection is never in a new resource's diff.
	if suppressible && !m.touched[key] && !v.Waiting() && !IsZero(v.Go()) {
		for part := range v.All() {
			part.Same = true
		}
	} else if !hasUnknownElement(v) {
		for _, item := range v.Items {
			m.markSuppressed(item, key, suppressible)
		}
	}
}
