package reify

import (
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Marker marks the values that an update leaves unchanged.
//
// A value is unchanged in two cases:
//
//   - The prior state has it anywhere in the same collection. This lets elements move.
//   - The diff has nothing under its key. This respects DiffSuppressFunc.
//
// In doubt a value counts as unchanged, because it is better to miss a mistake than to block an
// unrelated update.
type Marker struct {
	// Undiffed lists attributes whose diff is yet to be made.
	Undiffed []string
	// OnlyZeros is set only for a diff from the SDK, which still has changes that Terraform will
	// discard. It reports whether all the diff does is replace nulls in the state by zero values. The
	// SDK then plans no change.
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
		m.markSuppressed(v, "", false)
	default:
		m.part(v, v.Parent.Prior.Part(v.Key), "")
	}
}

func (m *Marker) key(parent string, v *value.Value) string {
	switch {
	case parent == noKey, v.Parent.Shape.Type == value.Set, parent == "" && slices.Contains(m.Undiffed, v.Key):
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
	switch typ := v.Shape.Type; {
	case prior == nil || v.State == value.Unknown:
	case v.State == value.Unset:
		v.Same = v.Shape.Computed || inPriorState(v)
	case typ.Scalar():
		v.Same = m.sameScalar(v, key)
	case typ == value.Object || typ == value.Map:
		v.Same = m.parts(v, key, func(entry *value.Value) *value.Prior { return prior.Part(entry.Key) }) && inPriorState(v)
	default:
		v.Same = m.parts(v, key, predecessors(v)) && inPriorState(v)
	}
}

// sameScalar reports whether the known scalar v is unchanged. It may undo a change in v, as
// revertIgnored does.
func (m *Marker) sameScalar(v *value.Value, key string) bool {
	fromSDK := m.OnlyZeros != nil
	if inPriorState(v) && (!newlySet(v, key) || fromSDK && m.OnlyZeros()) {
		return true
	}
	if fromSDK && revertIgnored(v) {
		return true
	}
	return m.suppressed(v)
}

// mayBeNew reports whether v could be new although the diff lacks it. That happens if a new element
// equals the zero value, or the element that was at its position before. A new map entry is always in
// the diff.
func mayBeNew(v *value.Value) bool {
	switch parent := v.Parent; parent.Shape.Type {
	case value.Map:
		return false
	case value.List:
		return v.Prior == nil || v.Index >= len(parent.Prior.Part("").Values)
	}
	return v.Prior == nil
}

func inPriorState(v *value.Value) bool { return twins(v.Prior, v) != nil }

// newlySet reports whether v is set explicitly, as to 0 or false, where the prior state has it unset.
func newlySet(v *value.Value, key string) bool {
	return key != noKey && len(v.Prior.Values) == 1 && v.Prior.Values[0].State == value.Unset && v.Text() != ""
}

// revertIgnored reports whether the scalar v only seems to have changed because of ignore_changes, and
// if so undoes the change in v. Terraform copies the prior value into the configuration. If that is
// null, a default replaces it. If not, a StateFunc transforms it a second time. Terraform discards both
// results.
func revertIgnored(v *value.Value) bool {
	isSet := func(old *value.Value) bool { return old.State != value.Unset }
	switch {
	case v.Defaulted && !slices.ContainsFunc(v.Prior.Values, isSet):
		stored := v.Prior.Values[0].Text()
		v.Stored = &stored
	case v.Stored != nil && v.Prior.Like(v, "text", (*value.Value).Text) != nil:
		v.Stored, v.OnlyStored = nil, true
	default:
		return false
	}
	return true
}

// hasUnknownElement reports whether the collection v has an unknown element. The diff then has no keys
// for its elements.
func hasUnknownElement(v *value.Value) bool {
	return v.Shape.Type != value.Object && slices.ContainsFunc(v.Items, func(e *value.Value) bool { return e.State == value.Unknown })
}

// parts marks the parts of v, and reports whether all are unchanged.
func (m *Marker) parts(v *value.Value, key string, prior func(*value.Value) *value.Prior) bool {
	if hasUnknownElement(v) {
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
		v.Same = !m.sendsWriteOnly(v, parentKey)
	} else {
		m.mark(v, prior, m.key(parentKey, v))
	}
}
