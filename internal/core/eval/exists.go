package eval

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

var parentOnlyPlanned = outcome.One(outcome.Pending, "its parent is only planned")

func (sc scope) exists(ctx context.Context, c *check.Check, v *value.Value) pending {
	if findings := unaskable(c, v); findings != nil {
		return ready(findings)
	}
	book, q := sc.session.Ledger, query(c, v)
	name, last := q.Names[0], latest(book.Find(q))
	switch {
	case last.Status >= ledger.Replaced:
		return ready(nil)
	case sc.parentPlanned(q):
		return ready(parentOnlyPlanned)
	}
	sc.after = max(sc.after, last.At) // an answer from before it was given up is wrong
	wait := sc.search(ctx, c, name)
	return func() []outcome.Finding {
		found, findings := wait()
		switch {
		case found || latest(book.Find(q)).Status >= ledger.Replaced || book.CreatedID(name.Text):
			return nil
		case sc.parentPlanned(q): // meanwhile
			return parentOnlyPlanned
		}
		if elsewhere := sc.plannedElsewhere(c, q, findings == nil); elsewhere != nil && outcome.Worst(findings) != outcome.Bug {
			return elsewhere
		}
		if findings != nil {
			return findings
		}
		for _, kind := range append([]string{c.Name}, q.ParentKinds...) {
			if book.HasUnnamed(kind) {
				return []outcome.Finding{maybePlanned(c, name, kind)}
			}
		}
		f := notFound(c, name)
		f.Near = func() string {
			others := []string{sc.foundBy(c, name).Nearest(name.Text), book.Nearest(q)}
			others = slices.DeleteFunc(others, func(text string) bool { return text == "" || sc.session.Secrets.Has(text) })
			return near.Name(name.Text, slices.Values(others))
		}
		return []outcome.Finding{f}
	}
}
