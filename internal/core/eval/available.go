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
	name := q.Names[0]
	// An import may have filled in nothing but the id.
	if sc.subject.Stateless || v.Same && !parentsChanged(c, v) || name.Text == sc.subject.ID {
		return ready(ownName)
	}
	claims := !sc.tentative && !sc.direct
	look := book.Find
	if claims {
		look = book.Claim
	}
	matches := look(q)
	judge := func(matches []ledger.Match) []outcome.Finding {
		return standing(c, name, ledger.StandingOf(name, matches), claims)
	}
	switch findings := judge(matches); {
	case findings != nil:
		return ready(findings)
	case sc.parentPlanned(q):
		return ready(parentOnlyPlanned)
	}
	last := latest(slices.DeleteFunc(matches, func(m ledger.Match) bool { return m.Status != ledger.Gone && m.Status != ledger.Created }))
	if last.Status == ledger.Gone && last.Rival && last.SameParents { // this run has just freed it
		return ready(nil)
	}
	sc.after = max(sc.after, last.At)
	wait := sc.search(ctx, c, name)
	return func() []outcome.Finding {
		found, findings := wait()
		if !found {
			return findings
		}
		equal := reify.Equivalent(v)
		held := func() bool {
			matches := book.Find(q)
			if findings = judge(matches); ledger.StandingOf(name, matches) == ledger.HandedOver {
				findings = ownName // the holder was planned after the claim, and has reported
			} else if findings == nil && equal != nil {
				findings = judge(book.Holders(q, equal))
			}
			return findings != nil
		}
		// The state that has the name may not have been read yet.
		sure := held() || !claims || sc.settle(ctx, held, func() bool { return book.HasReleases(q) })
		if findings == nil {
			findings = sc.movedWithParent(ctx, c, q)
		}
		switch {
		case findings != nil:
			return findings
		case book.MayBeRespelt(q):
			return []outcome.Finding{maybeTaken(c, name, "That is fine if it is this resource's own, and its parent is only spelt in another way.")}
		case !sure:
			return []outcome.Finding{maybeTaken(c, name, "That is fine only if another resource gives the name up in this plan, as some do.")}
		case last.Status == ledger.Gone || sc.anyParent(q, func(m ledger.Match) bool { return m.Status == ledger.Gone }):
			return []outcome.Finding{maybeTaken(c, name, "This run has given up the name or its parent, so the API may only be slow to show that.")}
		case sc.direct && (book.HasStored(sc.subject.Type) || sc.subject.Action == ledger.Replace || v.Parent == nil && sc.subject.Action == ledger.Update):
			// The ledger cannot know of a name that only an author's code asks about.
			return []outcome.Finding{maybeTaken(c, name, "That is fine only if it belongs to this resource.")}
		}
		book.Unclaim(q)
		return []outcome.Finding{taken(c, name)}
	}
}

// movedWithParent returns findings if the object that was found may be the asker's own, in a
// parent that was renamed unseen by the ledger. It is then no longer where the state has it.
func (sc scope) movedWithParent(ctx context.Context, c *check.Check, q ledger.Query) []outcome.Finding {
	renamed := sc.session.Ledger.Applying() || sc.anyParent(q, inState) // as by an earlier run
	for i := range q.ParentKinds {
		renamed = renamed || sc.session.announced(Planned, parentQuery(q, i))
	}
	if !renamed {
		return nil
	}
	sc.after = max(sc.after, sc.subject.Began)
	for _, former := range sc.session.Ledger.Former(q) {
		if found, findings := sc.search(ctx, c, former)(); findings != nil {
			return findings
		} else if !found {
			return ownName
		}
	}
	return nil
}

// standing returns the findings for what the ledger says of a name, or nil if the API
// must be asked. claims is false where the check may not have the last word on the value.
func standing(c *check.Check, name ledger.Name, s ledger.Standing, claims bool) []outcome.Finding {
	object := describe(c, name)
	switch {
	case s == ledger.Owned || s == ledger.Held || s == ledger.HandedOver && !claims:
		return ownName
	case s == ledger.Taken:
		f := taken(c, name)
		f.Detail = "Another resource in this configuration has that name. Choose another."
		return []outcome.Finding{f}
	case s == ledger.Unheld || !claims:
		return nil
	case s == ledger.HandedOver:
		return []outcome.Finding{changesHands(object)}
	}
	f := duplicate(object)
	if s == ledger.MayClash {
		f.Kind, f.Detail = outcome.Unsure, "That is fine only if the two end up in different places."
	}
	return []outcome.Finding{f}
}
