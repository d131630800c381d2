package eval

import (
	"context"
	"fmt"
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
		switch { // the ledger may have learnt more meanwhile
		case found || latest(book.Find(q)).Status >= ledger.Replaced || book.CreatedID(name.Text):
			return nil
		case sc.parentPlanned(q):
			return parentOnlyPlanned
		case outcome.Worst(findings) == outcome.Bug:
			return findings
		}
		why, outdated := sc.mayYetExist(q, findings == nil)
		if findings == nil && v.Same && sc.anyParent(q, func(m ledger.Match) bool { return m.Renamed }) {
			why = "This run has renamed its parent, so the API may only be slow to show it there."
		}
		if why != "" {
			return []outcome.Finding{{Kind: outcome.Unsure, Message: describe(c, name) + " does not exist yet", Detail: why, Outdated: outdated}}
		}
		if findings != nil {
			return findings
		}
		return []outcome.Finding{sc.missing(ctx, c, q)}
	}
}

// mayYetExist says why a name that the API does not have may be right, or returns "".
// Without an answer from the API, only the name's parents can explain that. outdated means
// that a fresh answer is likely to have the name.
func (sc scope) mayYetExist(q ledger.Query, answered bool) (why string, outdated bool) {
	var queries []ledger.Query
	if answered {
		queries = append(queries, q)
	}
	for i := range q.ParentKinds {
		queries = append(queries, parentQuery(q, i))
	}
	s := sc.session
	for i, q := range queries {
		kind, isParent := q.Kind.Name, i > 0 || !answered
		matches := s.Ledger.Find(q)
		known := slices.ContainsFunc(matches, func(m ledger.Match) bool { return m.Exact })
		if isParent && (known || q.Names[0].Text == "") {
			continue
		}
		if like, ok := s.Ledger.Resembling(q); ok && !s.Secrets.Has(like.Text) {
			return fmt.Sprintf("This plan creates the %s. The value is right if the API takes it for another spelling of that.", spell(kind, like, q.ParentKinds)), false
		} else if ok {
			return fmt.Sprintf("This plan creates some %s whose name may be another spelling of this one.", kind), false
		}
		// Another alias may be another account, so the journal is never enough to pass.
		switch {
		case answered && (s.Ledger.HasUnnamed(kind) || s.unnamedElsewhere(kind)):
			return fmt.Sprintf("This plan creates some %s whose name is not known until apply, so the value may be right.", kind), false
		case known: // this run has given it up
		case s.announced(Created, q):
			return fmt.Sprintf("Another alias of this provider has created that %s. That is fine if both use the same account.", kind), true
		case s.announced(Planned, q):
			return fmt.Sprintf("Another alias of this provider plans to create that %s. That is fine if both use the same account.", kind), false
		case !isParent && !slices.ContainsFunc(matches, inState) && s.announced(Spelt, q):
			return fmt.Sprintf("This configuration has that %s, perhaps in other letter case. Reference its resource instead of spelling out the name, so that it is created first.", kind), false
		}
	}
	return "", false
}

// inState reports whether the object exists, so that the API has judged other spellings of it.
func inState(m ledger.Match) bool { return m.Status == ledger.Stored || m.Status == ledger.Kept }

func (sc scope) missing(ctx context.Context, c *check.Check, q ledger.Query) outcome.Finding {
	s, name := sc.session, q.Names[0]
	f := outcome.Finding{Kind: outcome.Rejected, Message: describe(c, name) + " does not exist"}
	if c.Names.WarnIfMissing {
		f.Kind = outcome.Warned
	}
	provided := s.Provided(c.Name)
	if provided.Created {
		f.Detail = fmt.Sprintf("If this configuration creates the %s, reference its resource instead of spelling out the name.", c.Name)
	}
	if !c.Names.Integer && !provided.Secret { // any name that the API lists may be such a secret
		f.Near = func() string {
			others := []string{sc.nearestInAPI(ctx, c, name), s.Ledger.Nearest(q)}
			others = slices.DeleteFunc(others, func(text string) bool { return text == "" || s.Secrets.Has(text) })
			return near.Name(name.Text, slices.Values(others))
		}
	}
	return f
}
