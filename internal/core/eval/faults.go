package eval

import (
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Faults holds the flat keys of the values that a check has rejected or doubted, and of all
// that are around those.
type Faults map[string]bool

// Add notes the places of findings. It may be called on nil.
func (x Faults) Add(findings []outcome.Finding) Faults {
	for _, f := range findings {
		switch {
		case f.At == nil:
		case f.Code == outcome.OverQuota: // it says nothing of the value that it points at
		case f.Question != nil && f.Code == outcome.ByRule: // the rule may yet pass, so other rules must not give way to it
		case f.Kind == outcome.Rejected || f.Kind == outcome.Unsure || f.Code == outcome.Missing: // WarnIfMissing too
			x = x.with(f.At)
		}
	}
	return x
}

func (x Faults) with(at *value.Value) Faults {
	if x == nil {
		x = Faults{}
	}
	for v := at; v.Parent != nil; v = v.Parent {
		x[v.FlatKey()] = true
		for _, source := range v.Sources() { // a rule that reads those would only object again
			x.with(source)
		}
	}
	return x
}

// withPlaceholders returns a copy of the subject's faults, with the values that match a pattern to skip.
// Those stand in for real ones, so no rule can judge them.
func (s *Subject) withPlaceholders(root *value.Value) Faults {
	faults, patterns := maps.Clone(s.Faulted), s.Skips.Patterns()
	if len(patterns) == 0 {
		return faults
	}
	for v := range root.All() {
		if v.State == value.Known && v.Shape.Type.Scalar() && patterns.Excuses(s.Type, v.Shape.Address, v.Text()) {
			faults = faults.with(v)
		}
	}
	return faults
}

// Within reports whether the value at a flat key, or a part of it, has a fault.
func (x Faults) Within(key string) bool { return x[key] }

// follows reports whether what the task found may only be the result of a fault in another
// value that it read: a rule's input, or a name's parent.
func (x Faults) follows(t *task) bool {
	if len(x) == 0 || t.check == nil {
		return false
	}
	if t.check.Op == check.OpRule {
		return slices.ContainsFunc(t.check.Rule.Inputs, func(in check.Input) bool {
			v, reached := t.at.Descend(in.Path)
			return reached && in.Need != check.NeedPresence && x.Within(v.FlatKey())
		})
	}
	for c := range t.check.All() {
		for _, parent := range c.Parents {
			if v := sibling(t.at, parent.Attribute); v != nil && x.Within(v.FlatKey()) {
				return true
			}
		}
	}
	return false
}
