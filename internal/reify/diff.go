package reify

import (
	"reflect"
	"slices"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// Diff reifies a resource from inside CustomizeDiff, attribute by attribute.
type Diff struct {
	d       *sdk.ResourceDiff
	root    *value.Value
	config  cty.Value
	legacy  *terraform.ResourceConfig // when config is null
	updated []string                  // by the author's CustomizeDiff
	setNew  []string                  // of those, the ones given a new value
}

// NewDiff starts on d, which belongs to a resource of the shape s.
func NewDiff(s *value.Shape, d *sdk.ResourceDiff) *Diff {
	r := &Diff{d: d, root: newRoot(s), config: d.GetRawConfig(), updated: d.UpdatedKeys()}
	if !isObject(r.config) {
		r.legacy = legacyConfig(d)
	}
	return r
}

// legacyConfig returns the configuration given to Resource.Diff, where there is
// no raw one. The SDK has no accessor for it. Should the field go away, Read
// takes over and a partly unknown collection waits as a whole.
func legacyConfig(d *sdk.ResourceDiff) *terraform.ResourceConfig {
	field := reflect.ValueOf(d).Elem().FieldByName("config")
	if !field.IsValid() || field.Type() != reflect.TypeFor[*terraform.ResourceConfig]() {
		return nil
	}
	return (*terraform.ResourceConfig)(field.UnsafePointer())
}

// ReadRaw implements generate.Reader.
func (r *Diff) ReadRaw(name string) bool {
	s := r.root.Shape.Field(name)
	// SetNew clears the attribute's diff; ForceNew, which also counts as an
	// update, leaves it.
	if s.Schema.Computed && slices.Contains(r.updated, name) && len(r.d.GetChangedKeysPrefix(name)) == 0 {
		r.setNew = append(r.setNew, name)
		return false
	}
	var raw any
	switch {
	case isObject(r.config):
		raw = attribute(r.config, name)
	case r.legacy != nil:
		raw = r.legacy.Config[name]
	default:
		return false
	}
	if raw == nil && s.Kind.Scalar() && (s.Schema.Default != nil || s.Schema.DefaultFunc != nil) {
		return false
	}
	fromConfig.setField(r.root, name, raw)
	return true
}

// Read implements generate.Reader.
func (r *Diff) Read(name string, got any) {
	s := r.root.Shape.Field(name)
	setNew := slices.Contains(r.setNew, name)
	defaulted := !setNew && (isObject(r.config) || r.legacy != nil)
	_, set := r.d.GetOkExists(name)
	switch {
	case defaulted:
		// Get may also return the prior state's value, or a zero.
		if fallback, _ := s.Schema.DefaultValue(); fallback == nil || !set {
			got = nil
		}
	case !r.known(s):
		got = value.Sentinel
	case !set && !setNew:
		got = nil
	}
	fromGet.setField(r.root, name, got).Defaulted = defaulted
}

func (r *Diff) known(s *value.Shape) bool {
	count := map[value.Kind]string{value.List: ".#", value.Set: ".#", value.Map: ".%"}[s.Kind]
	return r.d.NewValueKnown(s.Name) && r.d.NewValueKnown(s.Name+count)
}

// Root returns what was read, with unchanged values marked.
func (r *Diff) Root() *value.Value {
	state := r.d.GetRawState()
	if !isObject(state) && r.d.Id() == "" {
		for v := range r.root.All() {
			if v.Shape.Schema.DiffSuppressFunc != nil {
				r.marker().withheld(r.root, "", false)
				break
			}
		}
		return r.root
	}
	prior := newRoot(r.root.Shape)
	for _, v := range r.root.Items {
		switch {
		case v == nil:
		case isObject(state):
			fromState.setField(prior, v.Key, attribute(state, v.Key))
		default:
			old, _ := r.d.GetChange(v.Key)
			fromState.setField(prior, v.Key, old)
		}
	}
	r.root.Prior = &value.Prior{Values: []*value.Value{prior}}
	r.marker().fields(r.root, "")
	return r.root
}

func (r *Diff) marker() *marker {
	keys := r.d.GetChangedKeysPrefix("")
	m := newMarker(keys, r.setNew)
	m.onlyZeros = sync.OnceValue(func() bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return r.d.HasChange(key) || !r.d.NewValueKnown(key) })
	})
	return m
}
