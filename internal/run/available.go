package run

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

func (sc scope) available(ctx context.Context, c *check.Check, v *value.Value) pending {
	name, findings := nameIn(c, v)
	if findings != nil {
		return ready(findings)
	}
	// Whether a name is free says nothing to the resource that has it.
	own := outcome.One(outcome.Pending, "the name may be the resource's own")
	forms := spellings(c, v)
	if sc.subject.Stateless || v.Same && !parentsChanged(c, v) || sc.parentPlanned(c, forms) || sc.owns(c, v, forms) {
		return ready(own)
	}
	wait := sc.search(ctx, c, name)
	return func() []outcome.Finding {
		switch result := wait(); {
		case !result.found:
			return result.findings
		case sc.owns(c, v, forms):
			return own
		}
		return []outcome.Finding{taken(c, name)}
	}
}

// owns reports whether the name may be the subject's own: a resource of its
// type has it in the state, and is not known to be another that keeps it.
func (sc scope) owns(c *check.Check, v *value.Value, forms []ledger.Name) bool {
	if sc.subject.Decode == nil {
		return false
	}
	type slot struct {
		check   *check.Names
		address string
	}
	names := func(encoded []byte, kept bool) []ledger.Name {
		root, id := sc.subject.Decode(encoded)
		var held []ledger.Name
		for old := range root.All() {
			if old.Shape != v.Shape {
				continue
			}
			n, _ := nameIn(c, old)
			if n.Text == "" && !kept { // an import may have filled in nothing but the ID
				n.Text = id
			}
			held = append(held, n)
		}
		return held
	}
	anyHeld, anyKept := false, false
	for _, name := range forms {
		held, kept := sc.session.Ledger.Holders(sc.subject.Type, name, slot{c.Names, v.Shape.Address}, names)
		anyHeld, anyKept = anyHeld || held, anyKept || kept
	}
	return anyHeld && (!anyKept || sc.subject.Replacing)
}
