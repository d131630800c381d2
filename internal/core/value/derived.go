package value

import "slices"

// Derivation says how a derived attribute is computed from others. Such an attribute is at the top
// level, and is in no schema.
type Derivation struct {
	// From are the flat keys of its sources.
	From []string
	// Compute gets a value for each, or nil where a list or map has no such element. It returns
	// nil, a string, an int or a []any. It runs the author's code, and may panic.
	Compute func(sources []*Value) any
}

// Sources returns the values from which the derived attribute v is computed. For a source that does not
// exist, it gives the last value on its path. It returns nil if v is not derived.
func (v *Value) Sources() (sources []*Value) {
	if v.Shape.Derived == nil || v.Parent == nil {
		return nil
	}
	for _, path := range v.Shape.Derived.From {
		source, _ := v.Parent.Descend(path)
		sources = append(sources, source)
	}
	return sources
}

// Lacking reports whether v has a value that cannot be read here: it is required and unset, as in a state
// after an import, or it is derived from such a value, or by a function that has panicked.
func (v *Value) Lacking() bool {
	return v.State == Unset && v.Shape.Required || v.Fault != nil || v.State != Known && slices.ContainsFunc(v.Sources(), (*Value).Lacking)
}
