package ledger

import (
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// Query asks about one name.
type Query struct {
	Kind Kind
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
	// Own means that it belongs to the change that asks. Rival means that it belongs to
	// another of the same epoch, and Earlier that this one began first.
	Own, Rival, Earlier bool
	// Changing means that its resource has a change that is yet to be applied.
	Changing bool
	// Renamed means that the name is a new one of an object that was there before.
	Renamed bool
}

// Find returns what is known of a name.
func (l *Ledger) Find(q Query) []Match {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.find(q)
}

func (l *Ledger) find(q Query) (matches []Match) {
	k := l.kind(q.Kind)
	for _, name := range q.ParentKinds[min(len(k.parents), len(q.ParentKinds)):] {
		if name == "" { // ProvidesIn does not say
			break
		}
		k.parents = append(k.parents, l.kind(Kind{Name: name}))
	}
	if len(k.byName) == 0 {
		return nil
	}
	for _, name := range q.Names {
		spellings, text := l.parentSpellings(q, name), k.folded(name.Text)
		candidates := slices.Clip(k.byName[key{text, ""}])
		if innermost(name.Parents) == "" {
			candidates = slices.AppendSeq(candidates, maps.Keys(k.inAny[text]))
		} else {
			for parent := range spellings[len(spellings)-1] {
				candidates = append(candidates, k.byName[key{text, parent}]...)
			}
		}
		for _, e := range candidates {
			if within(e.Parents, name.Parents, spellings) {
				matches = append(matches, e.match(q.By, name))
			}
		}
	}
	return matches
}

func (e *entry) match(by *Change, name Name) Match {
	m := Match{
		Name: e.Name, Status: e.status, At: e.at, Provided: e.provided, IsID: e.isID, Own: e.change == by,
		Exact: e.kind.normal(e.Text) == e.kind.normal(name.Text), SameParents: e.kind.sameParents(e.Parents, name.Parents),
		Changing: e.change.action != 0, Renamed: e.status >= Planned && e.change.prior.ID != "",
	}
	if m.Status == Kept && e.change.action == Replace {
		m.Status = Replaced
	}
	if by != nil && !m.Own && by.epoch == e.change.epoch {
		m.Rival, m.Earlier = true, e.change.order < by.order
	}
	return m
}

// parentSpellings returns, in lower case, what each parent may also be called: its id,
// and its name before and after a change.
func (l *Ledger) parentSpellings(q Query, name Name) []map[string]bool {
	all := make([]map[string]bool, len(name.Parents))
	for i, parent := range name.Parents {
		all[i] = map[string]bool{strings.ToLower(parent): true}
		if i >= len(q.ParentKinds) || parent == "" {
			continue
		}
		k := l.kind(Kind{Name: q.ParentKinds[i]})
		text := k.folded(parent)
		for _, e := range slices.Concat(k.byName[key{text, ""}], k.byName[key{text, innermost(name.Parents[:i])}]) {
			if len(e.change.entries) > 16*maxObjectsWithID { // a list of names, not one object
				continue
			}
			for _, other := range e.change.entries {
				if other.kind == k && other.Text != "" {
					all[i][strings.ToLower(other.Text)] = true
				}
			}
		}
	}
	return all
}

func within(parents, asked []string, spellings []map[string]bool) bool {
	for i := range min(len(parents), len(asked)) {
		if asked[i] != "" && parents[i] != "" && !spellings[i][strings.ToLower(parents[i])] {
			return false
		}
	}
	return true
}

// Former returns the names in the asker's prior state that differ from the query's only in
// their parents.
func (l *Ledger) Former(q Query) (names []Name) {
	if q.By == nil || len(q.ParentKinds) == 0 {
		return nil
	}
	for _, o := range q.By.prior.Objects { // which never change
		for _, name := range o.Names {
			if o.Kind.Name == q.Kind.Name && name.Text == q.Names[0].Text && len(name.Parents) == len(q.ParentKinds) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Holders returns what is known of a stored or released name of the kind that equal accepts.
// It tries the latest first: a tainted resource's state comes just before its plan.
func (l *Ledger) Holders(q Query, equal func(text string) bool) (matches []Match) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for at := l.kind(q.Kind).unsettled.Back(); at != nil && matches == nil; at = at.Prev() {
		if e, _ := at.Value.(*entry); equal(e.Text) {
			held := q
			held.Names = []Name{{Parents: q.Names[0].Parents, Text: e.Text}}
			matches = l.find(held)
		}
	}
	return matches
}

// WithNormal returns the names, and those forms in which the API compares them that differ.
func (l *Ledger) WithNormal(of Kind, names []Name) []Name {
	l.mu.Lock()
	defer l.mu.Unlock()
	all := slices.Clip(names)
	for _, name := range names {
		if normal := l.kind(of).normal(name.Text); normal != name.Text {
			name.Text = normal
			all = append(all, name)
		}
	}
	return all
}

// HasUnnamed reports whether an object of the kind is planned without a name.
func (l *Ledger) HasUnnamed(kindName string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.kind(Kind{Name: kindName}).unnamed) > 0
}

// HasReleases reports whether the plan gives up any name of the kind, as the asker does if it
// had one.
func (l *Ledger) HasReleases(q Query) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	ofKind := func(o Object) bool { return o.Kind.Name == q.Kind.Name }
	return l.kind(q.Kind).releases > 0 || q.By != nil && slices.ContainsFunc(q.By.prior.Objects, ofKind)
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
	index := l.kind(q.Kind).near[innermost(q.Names[0].Parents)]
	l.mu.Unlock()
	return index.Nearest(q.Names[0].Text)
}
