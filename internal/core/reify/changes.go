package reify

import (
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Marker marks the values that an update leaves unchanged.
//
// A value is unchanged if the prior state has it, wherever in its collection,
// or if the diff has nothing under its key. The first lets elements move;
// the second respects DiffSuppressFunc. In doubt a value counts as unchanged,
// because a miss is better than blocking an unrelated update.
type Marker struct {
	// Undiffed lists attributes whose diff is yet to be made.
	Undiffed []string
	// OnlyZeros is set if the diff is the SDK's own, which still has what Terraform will
	// discard. It reports whether the diff only puts zero values where the state has
	// null; the SDK then plans no change.
	OnlyZeros func() bool

	touched  map[string]bool // the diff's keys and all their prefixes
	attempts int             // calls of DiffSuppressFuncs so far
}

// noKey stands for a place that the diff's keys cannot address.
const noKey = "?"

// NewMarker returns a marker for a diff with these flat keys.
func NewMarker(diffKeys []string) *Marker {
	m := &Marker{touched: make(map[string]bool, len(diffKeys))}
	for _, key := range diffKeys {
		for !m.touched[key] {
			m.touched[key] = true
			key = key[:max(strings.LastIndexByte(key, '.'), 0)]
		}
	}
	return m
}

// Touched reports whether the diff may have something for a top-level attribute.
func (m *Marker) Touched(name string) bool {
	return m.touched[name] || slices.Contains(m.Undiffed, name)
}

// Mark marks a top-level attribute. Its parent's Prior is nil for a new resource.
func (m *Marker) Mark(v *value.Value) {
	switch {
	case v.Shape.Derived != nil:
		m.markDerived(v)
	case v.Parent.Prior == nil:
		m.withheld(v, "", false)
	default:
		m.part(v, v.Parent.Prior.Part(v.Key), "")
	}
}

func (m *Marker) key(parent string, v *value.Value) string {
	switch {
	case parent == noKey, v.Parent.Shape.Kind == value.Set, parent == "" && slices.Contains(m.Undiffed, v.Key):
		return noKey
	case parent == "":
		return v.Key
	}
	return parent + "." + v.Step()
}

// mark sets Same on v and its parts. key is v's flat key.
func (m *Marker) mark(v *value.Value, prior *value.Prior, key string) {
	v.Prior = prior
	if key != noKey && !m.touched[key] && !v.Waiting() && !mayBeNew(v) {
		for part := range v.All() {
			part.Same, part.Untouched = true, true
		}
		return
	}
	switch kind := v.Shape.Kind; {
	case prior == nil || v.State == value.Unknown:
	case v.State == value.Unset:
		v.Same = v.Shape.Computed || stored(v)
	case kind.Scalar():
		v.Same = stored(v) && (!newlySet(v, key) || m.OnlyZeros != nil && m.OnlyZeros()) || m.OnlyZeros != nil && revertIgnored(v) || m.suppressed(v)
	case kind == value.Object || kind == value.Map:
		v.Same = m.parts(v, key, func(entry *value.Value) *value.Prior { return prior.Part(entry.Key) }) && stored(v)
	default:
		v.Same = m.parts(v, key, predecessors(v)) && stored(v)
	}
}

// mayBeNew reports whether v could be new although the diff lacks it: an element
// may equal a zero value, or the one that it pushed aside. A new map entry is
// always in the diff.
func mayBeNew(v *value.Value) bool {
	switch parent := v.Parent; parent.Shape.Kind {
	case value.Map:
		return false
	case value.List:
		return v.Prior == nil || v.Index >= len(parent.Prior.Part("").Values)
	}
	return v.Prior == nil
}

func stored(v *value.Value) bool { return twins(v.Prior, v) != nil }

// newlySet tells an explicit zero from the unset value before it.
func newlySet(v *value.Value, key string) bool {
	return key != noKey && len(v.Prior.Values) == 1 && v.Prior.Values[0].State == value.Unset && v.Text() != ""
}

// revertIgnored reports whether the scalar v is what ignore_changes would make of the
// prior value: null, for which a default then stands in, or the stored value, which
// a StateFunc then changes again. Terraform discards both results, and so does this.
func revertIgnored(v *value.Value) bool {
	isSet := func(old *value.Value) bool { return old.State != value.Unset }
	switch {
	case v.Defaulted && !slices.ContainsFunc(v.Prior.Values, isSet):
		v.Stored = new(v.Prior.Values[0].Text())
	case v.Stored != nil && v.Prior.Like(v, "text", (*value.Value).Text) != nil:
		v.Stored, v.FromState = nil, true
	default:
		return false
	}
	return true
}

// opaque reports whether the diff says no more of v than that it is unknown.
func opaque(v *value.Value) bool {
	return v.Shape.Kind != value.Object && slices.ContainsFunc(v.Items, func(e *value.Value) bool { return e.State == value.Unknown })
}

// parts marks the parts of v, and reports whether all are unchanged.
func (m *Marker) parts(v *value.Value, key string, prior func(*value.Value) *value.Prior) bool {
	if opaque(v) {
		key = noKey
	}
	same := true
	for _, item := range v.Items {
		m.part(item, prior(item), key)
		same = same && item.Same
	}
	return same
}

func (m *Marker) part(v *value.Value, prior *value.Prior, parentKey string) {
	if v.Shape.WriteOnly {
		v.Same = !m.triggered(v, parentKey)
	} else {
		m.mark(v, prior, m.key(parentKey, v))
	}
}
