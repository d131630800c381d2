package ledger

import (
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// Query asks about one name.
type Query struct {
	Kind string
	// Names are its spellings, and ParentKinds the kinds of their parents.
	Names       []Name
	ParentKinds []string
	// By is the change that asks, if any.
	By *Change
}

// Match is an entry whose name equals the query's but for letter case, and whose
// parents may be the same.
type Match struct {
	Name
	Status Status
	At     flight.Tick
	// Exact means that the names are equal, and SameParents that the parents are too.
	Exact, SameParents bool
	Provided, IsID     bool
	// Own means that it belongs to the change that asks.
	Own bool
}

// Find returns what is known of a name.
func (l *Ledger) Find(q Query) []Match {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.find(q)
}

func (l *Ledger) find(q Query) (matches []Match) {
	k := l.kind(q.Kind)
	for _, name := range q.Names {
		spellings := make([]map[string]bool, len(name.Parents))
		for i, parent := range name.Parents {
			spellings[i] = l.spellings(q.ParentKinds[i], parent)
		}
		parents := []string{"", anyParent}
		if innermost(name.Parents) != "" {
			parents = slices.Collect(maps.Keys(spellings[len(spellings)-1]))
		}
		for _, parent := range parents {
			for e := range k.entries[key{strings.ToLower(name.Text), parent}] {
				if within(e.Parents, name.Parents, spellings) {
					matches = append(matches, e.match(q, name))
				}
			}
		}
	}
	return matches
}

func (e *entry) match(q Query, name Name) Match {
	status := e.status
	if status == Kept && e.change.action == Replace {
		status = Replaced
	}
	return Match{
		Name: e.Name, Status: status, At: e.at, Provided: e.provided, IsID: e.isID, Own: e.change == q.By,
		Exact: e.Text == name.Text, SameParents: slices.Equal(e.Parents, name.Parents),
	}
}

// spellings returns, in lower case, what a parent may also be called: its id, and its
// name before and after a change. "" stands for an unknown parent.
func (l *Ledger) spellings(kindName, parent string) map[string]bool {
	k, text := l.kind(kindName), strings.ToLower(parent)
	all := map[string]bool{"": true, text: true}
	for _, in := range []string{"", anyParent} {
		for e := range k.entries[key{text, in}] {
			if len(e.change.prior.Objects) > maxObjectsWithID || len(e.change.entries) > 16*maxObjectsWithID {
				continue
			}
			for _, other := range e.change.entries {
				if other.kind == k {
					all[strings.ToLower(other.Text)] = true
				}
			}
		}
	}
	return all
}

func within(parents, asked []string, spellings []map[string]bool) bool {
	for i := range min(len(parents), len(asked)) {
		if asked[i] != "" && !spellings[i][strings.ToLower(parents[i])] {
			return false
		}
	}
	return true
}

// Holders returns the stored and released names of a kind that equal accepts.
func (l *Ledger) Holders(q Query, equal func(text string) bool) (matches []Match) {
	l.mu.Lock()
	defer l.mu.Unlock()
	k := l.kind(q.Kind)
	for e := range k.unsettled {
		if equal(e.Text) {
			held := q
			held.Names = []Name{{q.Names[0].Parents, e.Text}}
			matches = append(matches, l.find(held)...)
		}
	}
	return matches
}

// HasUnnamed reports whether an object of the kind is planned without a name.
func (l *Ledger) HasUnnamed(kindName string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.kind(kindName).unnamed) > 0
}

// CreatedID reports whether a resource that provides no kind was created with the id.
func (l *Ledger) CreatedID(id string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.ids[id]
}

// Nearest returns the planned or created name that a mistyped one probably means.
func (l *Ledger) Nearest(q Query) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.kind(q.Kind).near[innermost(q.Names[0].Parents)].Nearest(q.Names[0].Text)
}
