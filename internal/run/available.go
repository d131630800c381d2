package run

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

func (sc scope) available(ctx context.Context, c *check.Check, v *value.Value) pending {
	name, findings := nameIn(c, v)
	if findings != nil {
		return ready(findings)
	}
	// Whether a name is free says nothing to the resource that has it. In a
	// replacement, the first plan has already judged a name that is new.
	own := outcome.One(outcome.Pending, "the name may be the resource's own")
	forms := spellings(c, v)
	if sc.subject.Stateless || sc.subject.Replacing || v.Same && !parentsChanged(c, v) || sc.parentPlanned(c, forms) || sc.owns(c, v, forms, nil) {
		return ready(own)
	}
	wait := sc.search(ctx, c, name)
	return func() []outcome.Finding {
		switch result := wait(); {
		case !result.found:
			return result.findings
		case sc.owns(c, v, forms, reify.Equivalent(v)):
			return own
		case v.Parent == nil && sc.session.Ledger.HasStates(sc.subject.Type):
			// An author's code made this name up, so no state can be searched for it.
			return []outcome.Finding{maybeOwn(c, name)}
		}
		return []outcome.Finding{taken(c, name)}
	}
}

// owns reports whether the name may be the subject's own: a resource of its
// type has it in the state, or one that equals accepts, and is not known to be
// another that keeps it.
func (sc scope) owns(c *check.Check, v *value.Value, forms []ledger.Name, equals func(string) bool) bool {
	if sc.subject.Decode == nil || v.Parent == nil {
		return false
	}
	type slot struct {
		check   *check.Names
		address string
	}
	id := slot{c.Names, v.Shape.Address}
	names := func(encoded []byte, kept bool) []ledger.Name { return sc.heldNames(c, v, encoded, kept) }
	anyHeld, anyKept := false, false
	for _, name := range forms {
		held, kept := sc.session.Ledger.Holders(sc.subject.Type, name, equals, id, names)
		anyHeld, anyKept = anyHeld || held, anyKept || kept
	}
	return anyHeld && !anyKept
}

// heldNames returns the names that a state has in v's attribute, or in another
// that claims names of the same kind.
func (sc scope) heldNames(c *check.Check, v *value.Value, encoded []byte, kept bool) []ledger.Name {
	root, id := sc.subject.Decode(encoded)
	var held []ledger.Name
	for old := range root.All() {
		address := old.Shape.Address
		if !old.Shape.Kind.Scalar() || address != v.Shape.Address && sc.subject.Claims[address] != c.Name {
			continue
		}
		if v.IsKey && old.Parent.Shape.Kind == value.Map {
			old = old.KeyValue()
		}
		name, _ := nameIn(c, old)
		if name.Text == "" && !kept { // an import may have filled in nothing but the ID
			name.Text = id
		}
		held = append(held, name)
	}
	return held
}
