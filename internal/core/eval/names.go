package eval

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// query returns v's name within c's parents, which are v's siblings. The first
// spelling is as configured. Others have parts as a StateFunc stores them, which is
// what states and references have.
func query(c *check.Check, v *value.Value) ledger.Query {
	q := ledger.Query{Kind: c.Kind()}
	for _, text := range spellings(v) {
		q.Names = append(q.Names, ledger.Name{Text: text})
	}
	for _, parent := range c.Parents {
		var names []ledger.Name
		p := sibling(v, parent.Attribute)
		for _, text := range spellings(p) {
			open := text == "" && p != nil && (p.State == value.Unknown || p.Shape.Computed)
			for _, name := range q.Names {
				names = append(names, ledger.Name{Parents: append(slices.Clip(name.Parents), text), Text: name.Text, Open: name.Open || open})
			}
		}
		q.Names, q.ParentKinds = names, append(q.ParentKinds, parent.Kind)
	}
	return q
}

func spellings(v *value.Value) []string {
	if v != nil {
		v = v.Effective()
	}
	switch {
	case v == nil || v.State != value.Known:
		return []string{""}
	case v.Stored != nil && *v.Stored != v.Text():
		return []string{v.Text(), *v.Stored}
	}
	return []string{v.Text()}
}

// unaskable says why the API cannot be asked about the name v, or returns nil.
func unaskable(c *check.Check, v *value.Value) (findings []outcome.Finding) {
	if _, ok := v.As(c.Type); !ok {
		return wrongType(c, v)
	}
	if reify.IsZero(v.Raw) && v.Shape.Optional {
		findings = outcome.One(outcome.Pending, `in the SDK, an optional "" or 0 names nothing`)
	}
	for _, parent := range c.Parents {
		switch p := sibling(v, parent.Attribute); {
		case p == nil:
			return outcome.One(outcome.Bug, "the check of a %s needs the attribute %q, so it must sit in the schema itself", c.Name, parent.Attribute)
		case p.State == value.Unknown || p.FromState:
			findings = outcome.One(outcome.Pending, skipUnknown)
		}
	}
	return findings
}

func sibling(v *value.Value, name string) *value.Value {
	if owner := v.Owner(); owner != nil {
		return owner.Child(name)
	}
	return nil
}

// parentsChanged reports whether the unchanged name v is now in other parents.
func parentsChanged(c *check.Check, v *value.Value) bool {
	owner := v.Owner()
	if len(c.Parents) == 0 || owner == nil {
		return false
	}
	var keys []string
	if v.Parent == owner {
		keys = append(keys, v.Key)
	}
	for _, parent := range c.Parents {
		keys = append(keys, parent.Attribute)
	}
	return owner.ChangedTogether(keys...)
}

// parentQuery asks about the i-th parent of a name.
func parentQuery(q ledger.Query, i int) ledger.Query {
	parent := ledger.Query{Kind: ledger.Kind{Name: q.ParentKinds[i]}, ParentKinds: q.ParentKinds[:i], By: q.By}
	for _, name := range q.Names {
		parent.Names = append(parent.Names, ledger.Name{Parents: name.Parents[:i], Text: name.Parents[i]})
	}
	return parent
}

// parentPlanned reports whether a parent does not exist yet, so that the API
// cannot say what it will contain.
func (sc scope) parentPlanned(q ledger.Query) bool {
	for i := range q.ParentKinds {
		if s := latest(sc.session.Ledger.Find(parentQuery(q, i))).Status; s == ledger.Planned || s == ledger.Replaced {
			return true
		}
	}
	return false
}

// anyParent reports whether the ledger has a match for one of the name's parents that passes.
func (sc scope) anyParent(q ledger.Query, test func(ledger.Match) bool) bool {
	for i := range q.ParentKinds {
		if slices.ContainsFunc(sc.session.Ledger.Find(parentQuery(q, i)), func(m ledger.Match) bool { return m.Exact && test(m) }) {
			return true
		}
	}
	return false
}

// latest returns the last that this run has done to a provided name or id: planned,
// created or given up. It is the zero Match if there is nothing.
func latest(matches []ledger.Match) (last ledger.Match) {
	for _, m := range matches {
		if m.Exact && m.Provided && m.Status >= ledger.Gone && m.At > last.At {
			last = m
		}
	}
	return last
}
