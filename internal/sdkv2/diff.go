package sdkv2

import (
	"reflect"
	"slices"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// diff builds a resource's value tree from inside CustomizeDiff, one attribute at a time.
//
// It combines several of the SDK's accessors, since none is enough. Get returns an empty collection if
// one element is unknown. NewValueKnown reports such a set as known. The raw configuration lacks
// defaults, and whatever CustomizeDiff has set.
type diff struct {
	d      *sdk.ResourceDiff
	root   *value.Value
	config cty.Value
	legacy *terraform.ResourceConfig // when config is null
	setNew []string                  // by the author's CustomizeDiff
	marker *reify.Marker             // nil if nothing can be unchanged
}

// newDiff starts with the prior state and the secrets, which every check needs.
func newDiff(p *check.Program, d *sdk.ResourceDiff) *diff {
	r := &diff{d: d, root: reify.NewRoot(p.Shape), config: d.GetRawConfig()}
	if !isObject(r.config) {
		r.legacy = legacyConfig(d)
	}
	// SetNew clears the attribute's diff; ForceNew, which also counts as an
	// update, leaves it.
	r.setNew = slices.DeleteFunc(d.UpdatedKeys(), func(name string) bool {
		s := p.Shape.Field(name)
		return s == nil || !s.Computed || len(d.GetChangedKeysPrefix(name)) > 0
	})
	if state := d.GetRawState(); isObject(state) || d.Id() != "" {
		prior := reify.NewRoot(p.Shape)
		for _, name := range p.Reads {
			switch {
			case p.Shape.Field(name).Derived != nil:
			case isObject(state):
				reify.FromState.SetField(prior, name, attribute(state, name))
			default:
				old, _ := d.GetChange(name)
				reify.FromState.SetField(prior, name, old)
			}
		}
		reify.DeriveAll(prior, p.Reads, nil)
		r.root.Prior = &value.Prior{Values: []*value.Value{prior}}
	}
	if r.root.Prior != nil || p.Shape.Has(func(s *value.Shape) bool { return s.Suppress != nil }) {
		keys := d.GetChangedKeysPrefix("")
		r.marker = reify.NewMarker(keys)
		r.marker.Undiffed = r.setNew
		r.marker.OnlyZeros = sync.OnceValue(func() bool {
			return !slices.ContainsFunc(keys, func(key string) bool { return d.HasChange(key) || !d.NewValueKnown(key) })
		})
	}
	// The secrets must be known before any check starts, and so must what may be derived from one.
	for _, name := range p.Reads {
		if p.Shape.Field(name).Has(func(s *value.Shape) bool { return s.Secret || s.Derived != nil }) {
			r.read(name)
		}
	}
	return r
}

// legacyConfig returns the configuration that was given to Resource.Diff, which has no raw
// configuration. The SDK has no accessor for it, so this reads an unexported field. If the SDK drops
// that field, Get is used instead, and a partly unknown collection is not checked until all of it is
// known.
func legacyConfig(d *sdk.ResourceDiff) *terraform.ResourceConfig {
	field := reflect.ValueOf(d).Elem().FieldByName("config")
	if !field.IsValid() || field.Type() != reflect.TypeFor[*terraform.ResourceConfig]() {
		return nil
	}
	return (*terraform.ResourceConfig)(field.UnsafePointer())
}

// mayBeDue is a quick test that is false only if the attribute is unset, or unchanged
// and not always checked.
func (r *diff) mayBeDue(name string, always bool) bool {
	s := r.root.Shape.Field(name)
	if isObject(r.config) && r.config.GetAttr(name).IsNull() && s.Default == nil && !slices.Contains(r.setNew, name) {
		return false
	}
	return r.root.Prior == nil || always || s.WriteOnly || r.marker.Touched(name)
}

// read builds those of the attributes that have not been built yet, and marks what is unchanged.
func (r *diff) read(names ...string) {
	for _, name := range names {
		if r.root.Child(name) != nil {
			continue
		}
		v := r.reify(r.root.Shape.Field(name))
		if r.marker != nil {
			r.marker.Mark(v)
		}
	}
}

func (r *diff) reify(s *value.Shape) *value.Value {
	if s.Derived != nil {
		r.read(check.TopLevel(s.Derived.From...)...)
		return reify.Derive(r.root, s.Name)
	}
	setNew, configured := slices.Contains(r.setNew, s.Name), isObject(r.config) || r.legacy != nil
	var raw any
	if r.legacy != nil {
		raw = r.legacy.Config[s.Name]
	} else if configured {
		raw = attribute(r.config, s.Name)
	}
	if configured && !setNew && (raw != nil || s.Default == nil) {
		return reify.FromConfig.SetField(r.root, s.Name, raw)
	}
	got, set := r.d.GetOkExists(s.Name)
	defaulted := configured && !setNew
	count := map[value.Type]string{value.List: ".#", value.Set: ".#", value.Map: ".%"}[s.Type]
	switch {
	case defaulted && (!set || s.Default() == nil): // Get may return the prior state's value, or a zero
		got = nil
	case defaulted:
	case !r.d.NewValueKnown(s.Name) || !r.d.NewValueKnown(s.Name+count):
		got = value.Sentinel
	case !set && !setNew:
		got = nil
	}
	v := reify.FromGet.SetField(r.root, s.Name, got)
	v.Defaulted = defaulted
	return v
}
