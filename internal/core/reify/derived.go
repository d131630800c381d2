package reify

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Derive builds the derived attribute of root, whose sources must have been built and marked. It is
// unknown while a source is, and unset if all are.
func Derive(root *value.Value, name string) *value.Value {
	derived := root.Shape.Field(name).Derived
	sources := make([]*value.Value, len(derived.From))
	anySet, lost := false, false
	for i, path := range derived.From {
		source, reached := root.Descend(path)
		if reached && source.Open {
			source = source.Effective()
		}
		switch {
		case source.State == value.Unknown || source.Open || reached && source.Partial:
			return FromState.SetField(root, name, value.Sentinel)
		case reached:
			sources[i] = source
			anySet = anySet || source.State == value.Known
			lost = lost || source.Lost()
		}
	}
	if !anySet {
		return FromState.SetField(root, name, nil)
	}
	var raw any
	if panics.Isolate(context.Background(), func() []outcome.Finding { raw = derived.Compute(sources); return nil })() != nil {
		v := FromState.SetField(root, name, value.Sentinel)
		v.Fault = func() { derived.Compute(sources) }
		return v
	}
	v := FromState.SetField(root, name, raw)
	v.OnlyStored = lost && raw != nil
	return v
}

// DeriveAll builds those of the named attributes that are derived. marker may be nil.
func DeriveAll(root *value.Value, names []string, marker *Marker) {
	for _, name := range names {
		if root.Shape.Field(name).Derived == nil {
			continue
		}
		v := Derive(root, name)
		if marker != nil {
			marker.Mark(v)
		}
	}
}

// markDerived marks a derived attribute as unchanged if its sources are, or if the prior state gives
// the same value.
func (m *Marker) markDerived(v *value.Value) {
	root := v.Parent
	if root.Prior == nil {
		return
	}
	m.mark(v, root.Prior.Part(v.Key), noKey)
	if !root.ChangedTogether(v.Shape.Derived.From...) {
		for part := range v.All() {
			part.Same, part.Untouched = true, true
		}
	}
}
