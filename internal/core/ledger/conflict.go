package ledger

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// Two resources that concern each other are planned in either order, so whichever comes
// second reports: a claim looks at the holders, and a holder's plan at the claims.

// Standing is what the ledger says to a resource that wants a name.
type Standing uint8

// Later standings outweigh earlier ones.
const (
	Unheld     Standing = iota // only the API can say
	Held                       // a state has it, which may be that of the asker, if tainted
	HandedOver                 // another resource gives it up in this plan
	MayClash                   // another resource wants it, perhaps in another parent
	Wanted                     // another resource wants it
	Taken                      // another resource has it, and keeps it
	Owned                      // the asker has it already
)

// StandingOf says what the matches of a name mean to a resource that wants it.
func StandingOf(asked Name, matches []Match) (standing Standing) {
	var gone flight.Tick
	for _, m := range matches {
		if m.Status == Gone && m.Exact {
			gone = max(gone, m.At)
		}
	}
	for _, m := range matches {
		same, is := m.Rival && m.Exact && m.SameParents, Unheld
		switch {
		case m.IsID || m.Status == Gone:
		case m.Own && m.Status != Planned && m.Status != Claimed:
			is = Owned
		case m.Status == Releasing && same:
			is = HandedOver
		case m.Status == Stored || m.Status == Releasing:
			is = Held
		case !same:
		case m.Status == Kept || m.Status == Replaced || m.Status == Created:
			if m.At > gone {
				is = Taken
			}
		// What Provides alone plans later may adopt the object, so it promises nothing.
		case m.Status == Claimed || m.Provided && m.Earlier:
			if is = Wanted; m.Open || asked.Open {
				is = MayClash
			}
		}
		standing = max(standing, is)
	}
	return standing
}

// Claim returns what is known of a name, and records that the query's change wants it
// unless that is settled already.
func (l *Ledger) Claim(q Query) []Match {
	l.mu.Lock()
	defer l.mu.Unlock()
	matches := l.find(q)
	claimed := slices.ContainsFunc(matches, func(m Match) bool { return m.Own && m.Status == Claimed && m.Exact && m.SameParents })
	if q.By != nil && !claimed && StandingOf(q.Names[0], matches) < Wanted {
		for _, name := range q.Names {
			e := &entry{Name: name, kind: l.kind(q.Kind), change: q.By, status: Claimed, at: flight.Now()}
			q.By.claims = append(q.By.claims, e)
			e.kind.enter(e)
		}
	}
	return matches
}

// Unclaim takes back the claims to a name that the API has refused.
func (l *Ledger) Unclaim(q Query) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, name := range q.Names {
		k := l.kind(q.Kind)
		for _, e := range slices.Clone(k.byName[key{k.folded(name.Text), innermost(name.Parents)}]) {
			if e.change == q.By && e.status == Claimed {
				e.leave()
			}
		}
	}
}

// Conflict is something between a change and one that was planned before it.
type Conflict struct {
	Object
	What ConflictKind
}

// ConflictKind says what a change does that concerns another.
type ConflictKind uint8

const (
	KeepsClaimed    ConflictKind = iota // it keeps a name that another resource wants
	ReleasesClaimed                     // it gives up a name that another wants
	ReleasesNamed                       // it gives up a name that another refers to
	NamesReleased                       // it refers to a name that another gives up
)

// reference is a count that a change has raised.
type reference struct {
	counts map[string]int
	key    string
}

func (k *kind) referenceKey(n Name) string {
	return nameKey("", Name{Parents: n.Parents, Text: k.normal(n.Text)})
}

// conflicts looks at a change that has just been recorded, and enters its references.
func (l *Ledger) conflicts(c *Change, planned Facts) (found []Conflict) {
	after := index(planned.Objects)
	for _, o := range c.prior.Objects {
		matches := l.find(Query{Kind: o.Kind, Names: o.Names, By: c})
		claimed := slices.ContainsFunc(matches, func(m Match) bool { return m.Status == Claimed && m.Rival && m.Exact && m.SameParents })
		switch {
		case after.has(o):
			if claimed {
				found = append(found, Conflict{o, KeepsClaimed})
			}
		case after.unnamed[o.Kind.Name]:
		case claimed:
			found = append(found, Conflict{o, ReleasesClaimed})
		case !lives(matches) && c.isNamed(l.kind(o.Kind), o):
			found = append(found, Conflict{o, ReleasesNamed})
		}
	}
	for _, o := range planned.References {
		k, matches := l.kind(o.Kind), l.find(Query{Kind: o.Kind, Names: o.Names, By: c})
		if !lives(matches) && slices.ContainsFunc(matches, func(m Match) bool { return m.Status == Releasing && m.Rival && m.Exact && (m.SameParents || m.IsID) }) {
			found = append(found, Conflict{o, NamesReleased})
		}
		for _, name := range o.Names {
			key := k.referenceKey(name)
			k.named = with(k.named, key, k.named[key]+1)
			c.references = append(c.references, reference{k.named, key})
		}
	}
	return found
}

// lives reports whether some resource may have the name after the plan.
func lives(matches []Match) bool {
	return slices.ContainsFunc(matches, func(m Match) bool { return m.Exact && m.Status != Releasing && m.Status != Gone })
}

// isNamed reports whether another resource refers to an object that c gives up.
func (c *Change) isNamed(k *kind, o Object) bool {
	names := o.Names
	if c.action == Delete && c.prior.ID != "" {
		names = append(slices.Clip(names), Name{Text: c.prior.ID})
	}
	return slices.ContainsFunc(names, func(name Name) bool { return k.named[k.referenceKey(name)] > 0 })
}
