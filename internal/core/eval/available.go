package eval

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Whether a name is free says nothing to the resource that has it.
var ownName = outcome.One(outcome.Pending, "the name may be the resource's own")

func (sc scope) available(ctx context.Context, c *check.Check, v *value.Value) pending {
	if findings := unaskable(c, v); findings != nil {
		return ready(findings)
	}
	book, q := sc.session.Ledger, query(c, v)
	q.By = sc.subject.Change
	name, matches := q.Names[0], book.Find(q)
	// An import may have filled in nothing but the id.
	if sc.subject.Stateless || v.Same && !parentsChanged(c, v) || name.Text == sc.subject.ID || sc.parentPlanned(q) || mayBeOwn(matches) {
		return ready(ownName)
	}
	sc.after = max(sc.after, latest(matches).At) // this run has changed the answer
	wait := sc.search(ctx, c, name)
	return func() []outcome.Finding {
		found, findings := wait()
		if !found {
			return findings
		}
		matches := book.Find(q)
		if equal := reify.Equivalent(v); equal != nil && !mayBeOwn(matches) {
			matches = append(matches, book.Holders(q, equal)...)
		}
		switch {
		case mayBeOwn(matches):
			return ownName
		case sc.direct && (book.HasStored(sc.subject.Type) || sc.subject.Action == ledger.Replace || v.Parent == nil && sc.subject.Action == ledger.Update):
			// The ledger cannot know of a name that only an author's code asks about.
			return []outcome.Finding{maybeOwn(c, name)}
		}
		return []outcome.Finding{taken(c, name)}
	}
}

// mayBeOwn reports whether a state has the name, in any letter case, and no other
// resource is known to keep it. A tainted resource is planned exactly like a new one,
// so a state that has not been planned may be the asker's.
func mayBeOwn(matches []ledger.Match) (held bool) {
	for _, m := range matches {
		switch {
		case m.IsID || m.Status == ledger.Gone:
		case m.Own && m.Status != ledger.Planned:
			return true
		case m.Status == ledger.Stored || m.Status == ledger.Releasing:
			held = true
		}
	}
	return held && !slices.ContainsFunc(matches, func(m ledger.Match) bool {
		return (m.Status == ledger.Kept || m.Status == ledger.Replaced) && m.Exact && m.SameParents && !m.IsID
	})
}
