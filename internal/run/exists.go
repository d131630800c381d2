package run

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

func (sc scope) exists(ctx context.Context, c *check.Check, v *value.Value) pending {
	name, findings := nameIn(c, v)
	book, forms := &sc.session.Ledger, spellings(c, v)
	noted := func(form ledger.Name) bool { return book.Status(c.Name, form) != ledger.Absent }
	switch {
	case findings != nil:
		return ready(findings)
	case slices.ContainsFunc(forms, noted):
		return ready(nil)
	case sc.parentPlanned(c, forms):
		return ready(outcome.One(outcome.Pending, "its parent is only planned"))
	}
	wait := sc.search(ctx, c, name)
	return func() []outcome.Finding {
		result := wait()
		switch {
		case result.found || slices.ContainsFunc(forms, noted):
			return nil
		case result.findings != nil:
			return result.findings
		case book.HasUnnamed(c.Name):
			return []outcome.Finding{maybePlanned(c, name, c.Name)}
		}
		for _, parent := range c.Parents {
			if book.HasUnnamed(parent.Kind) {
				return []outcome.Finding{maybePlanned(c, name, parent.Kind)}
			}
		}
		f := notFound(c, name)
		f.Near = func() string {
			others := slices.AppendSeq(slices.Collect(result.others), book.Names(c.Name, name.Parents))
			return near.Name(name.Text, slices.Values(slices.DeleteFunc(others, sc.session.Secrets.Has)))
		}
		return []outcome.Finding{f}
	}
}
