package reify

import (
	"slices"
	"strings"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// This file judges the changes that comparing with the state cannot show.

// triggered reports whether an update sends the write-only attribute v, which
// is never in the state. Providers signal that with a companion attribute:
// one tied to it by RequiredWith, or named after it, like password_wo_version.
func (m *marker) triggered(v *value.Value, parentKey string) bool {
	prefix := strings.TrimPrefix(parentKey+".", ".")
	stem := strings.TrimSuffix(v.Key, "_wo") + "_"
	names := func(keys []string, name string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return key[strings.LastIndexByte(key, '.')+1:] == name })
	}
	for _, sibling := range v.Parent.Shape.Fields {
		s := sibling.Schema
		if s.WriteOnly || !s.Optional && !s.Required || !m.touched[prefix+sibling.Name] {
			continue
		}
		if strings.HasPrefix(sibling.Name, stem) || names(s.RequiredWith, v.Key) || names(v.Shape.Schema.RequiredWith, sibling.Name) {
			return true
		}
	}
	return false
}

// maxAttempts keeps suppressed from going quadratic on a large collection.
const maxAttempts = 100_000

// suppressed reports whether a DiffSuppressFunc equates v with a prior value.
// The SDK only compares values at the same position, so this is needed for
// elements that moved, and in sets.
func (m *marker) suppressed(v *value.Value) bool {
	suppress := v.Shape.Schema.DiffSuppressFunc
	if suppress == nil && v.Shape.Name == "" {
		suppress = v.Parent.Shape.Schema.DiffSuppressFunc
	}
	if suppress == nil || v.Parent.Parent == nil {
		return false
	}
	key, text := v.FlatKey(), v.StateKey()
	equal := func(old string) (yes bool) {
		defer func() { _ = recover() }() // it may need data that we do not have
		m.attempts++
		return suppress(key, old, text, &sdk.ResourceData{})
	}
	if equal(value.Sentinel) { // it does not judge by its arguments
		return false
	}
	return slices.ContainsFunc(v.Prior.Values, func(old *value.Value) bool {
		return old.State == value.Known && m.attempts < maxAttempts && equal(old.Text())
	})
}
