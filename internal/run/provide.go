package run

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// NotePlan records the objects that a resource's plan would create or rename.
func (s *Session) NotePlan(c *check.Check, root *value.Value) {
	provided(c, root, func(c *check.Check, v *value.Value) {
		switch {
		case v.Same && !parentsChanged(c, v):
		case v.State == value.Known:
			s.note(c, v, ledger.Planned)
		case v.State == value.Unknown || v.Shape.Schema.Computed:
			s.Ledger.AddUnnamed(c.Name, 1)
		}
	})
}

// NoteApply records the objects that a resource has after its change.
func (s *Session) NoteApply(c *check.Check, planned, applied *value.Value) {
	provided(c, applied, func(c *check.Check, v *value.Value) {
		if v.State == value.Known {
			s.note(c, v, ledger.Created)
		}
	})
	provided(c, planned, func(c *check.Check, v *value.Value) {
		if v.State == value.Unknown {
			s.Ledger.AddUnnamed(c.Name, -1)
		}
	})
}

func (s *Session) note(c *check.Check, v *value.Value, status ledger.Status) {
	for _, name := range spellings(c, v) {
		s.Ledger.Note(c.Name, name, status)
	}
}

// provided visits each OpProvide in c with its value, or with the collection
// around it if that is not known.
func provided(c *check.Check, v *value.Value, visit func(*check.Check, *value.Value)) {
	if v == nil {
		return
	}
	if c.Op == check.OpProvide {
		visit(c, v)
		return
	}
	for _, part := range c.Parts {
		switch {
		case c.Op == check.OpAll || c.Structural() && v.State != value.Known:
			provided(part, v, visit)
		case c.Op == check.OpField:
			provided(part, v.Child(c.Name), visit)
		case c.Op == check.OpEach:
			for _, item := range v.Items {
				provided(part, item, visit)
			}
		}
	}
}
