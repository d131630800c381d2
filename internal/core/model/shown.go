package model

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"unique"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// Shown is an object as a rule that reads the plan sees it. Many rules share it, so none may change it.
type Shown struct {
	// Name has an empty Own while that is unknown.
	Name   Name
	Action Action
	// Exposed is empty for an object that is deleted.
	Exposed []Exposed
	// Final means that the object's plan is known, and that it is there afterwards.
	Final bool
	// Applied means that the run has made its change. Unread means that it has no change, and that
	// Exposed is from a state which the provider has not read in this run.
	Applied, Unread bool
	// Since is when the model first heard of its resource.
	Since flight.Tick

	// shared is set once, before isDescribed.
	shared      Description
	setShared   sync.Once
	isDescribed atomic.Bool
}

// Description is a [Shown] in the Go types that an author's rule gets.
type Description struct {
	Name    string
	Parents []string
	Values  map[string]any
}

// Describe returns a description that belongs to the caller. It may call an author's hash function.
func (s *Shown) Describe() Description {
	d := Description{Name: s.Name.Own.String(), Values: make(map[string]any, len(s.Exposed))}
	for _, parent := range s.Name.Parents {
		d.Parents = append(d.Parents, parent.String())
	}
	d.Parents = slices.Clip(d.Parents)
	for _, exposed := range s.Exposed {
		d.Values[exposed.Path] = exposed.Value.Go()
	}
	return d
}

// SharedDescription is Describe, but all callers get the same Parents and Values.
func (s *Shown) SharedDescription() *Description {
	if !s.isDescribed.Load() {
		d := s.Describe() // outside the Once, which would hide a panic from later callers
		s.setShared.Do(func() { s.shared = d })
		s.isDescribed.Store(true)
	}
	return &s.shared
}

// View says how to show what the plan leaves in doubt.
type View uint8

const (
	// Likely takes a state whose plan has not come to stay as it is. A name or a parent that is
	// unknown equals no other.
	Likely View = iota
	// Possible takes such a state to be deleted, as a tainted resource's is. A name or a parent that
	// is unknown, and a parent that is unset, equal any.
	Possible
)

// Lookup returns the provided object that has o's first name, or that id. Parents that o leaves
// out may be any. The asker's own unknown name equals no other, in either view. asker may be nil.
// Lookup takes constant time.
func (m *Model) Lookup(o Object, asker *Record, view View) (*Shown, bool) {
	m.lock(o)
	defer m.mu.Unlock()
	k, asked := m.names.kind(o.Kind.Name), o.Names[0]
	text, parents := k.normal(asked.Own.Reveal()), m.names.shelfParents(k, asked, view)
	if text == "" {
		return nil, false
	}
	var found [roleCount]*listed
	for r := range changer {
		found[r] = k.latest(text, parents, r, nil)
	}
	if view == Possible && found[holder] == nil {
		if unnamed := k.latest("", parents, holder, asker); unnamed != nil {
			return &Shown{Name: asked, Action: Create, Exposed: unnamed.Exposed}, true
		}
	}
	first := cmp.Or(found[holder], found[notYet], found[dropper])
	if first == nil {
		return nil, false
	}
	old := cmp.Or(found[notYet], found[dropper])
	return first.shown(view, old != nil && old.key == first.key), true
}

// Within returns the provided objects of o's kind in the parents of its first name, sorted. Parents
// that o leaves out may be any. It leaves out the objects of the asker, which may be nil, and takes
// time in proportion to its result.
func (m *Model) Within(o Object, asker *Record, view View) []*Shown {
	m.lock(o)
	defer m.mu.Unlock()
	k := m.names.kind(o.Kind.Name)
	rest := k.sortedIn(m.names.shelfParents(k, o.Names[0], view))
	askerHolds := map[unique.Handle[string]]bool{}
	if asker != nil {
		for _, l := range asker.listed {
			if l.kind == k && l.role == holder {
				askerHolds[l.key] = true
			}
		}
	}
	all := make([]*Shown, 0, len(rest))
	for len(rest) > 0 {
		n := 1
		for n < len(rest) && rest[n].key == rest[0].key {
			n++
		}
		sameName := rest[:n]
		rest = rest[n:]

		// A tainted resource's state, and at apply the old object of a replacement, have a record of
		// their own. They are one object with the new one of that name.
		hasOld, hasNew := false, false
		for _, l := range sameName {
			if l.record != asker {
				hasOld, hasNew = hasOld || l.role != holder, hasNew || l.action == Create
			}
		}
		for _, l := range sameName {
			if l.record != asker && (l.role == holder || !hasNew && !askerHolds[l.key]) {
				all = append(all, l.shown(view, hasOld))
			}
		}
	}
	return all
}

// shown describes the object. hadName means that some state has its name.
func (l *listed) shown(view View, hadName bool) *Shown {
	action := l.action
	switch {
	case l.role == dropper || l.role == notYet && view == Possible:
		action = Delete
	case l.action == Create && hadName:
		action = Replace
	}
	if l.lastShown != nil && l.lastShown.Action == action { // any change to the record lists it anew
		return l.lastShown
	}
	r := l.record
	final := l.role == holder && r.phase >= Planned
	l.lastShown = &Shown{
		Name: l.name(), Action: action, Since: r.firstListed,
		Final: final, Applied: final && r.phase == Applied, Unread: final && r.action == NoChange && !r.refreshed,
	}
	if action != Delete {
		l.lastShown.Exposed = l.Exposed
	}
	return l.lastShown
}

// latest returns the object with that name and role which was listed last in any of the parents, or nil.
// It leaves out the objects of the record except, which may be nil.
func (k *kindIndex) latest(name string, parents []string, r role, except *Record) (found *listed) {
	for _, within := range parents {
		s := k.shelves()[slot{name, within}]
		if s == nil {
			continue
		}
		_, last, ok := s.byRole[r].firstAndLast(except)
		if ok && (found == nil || last.at > found.at) {
			found = last
		}
	}
	return found
}

// shelfParents returns the parents of the slots in which an object within the name's parents is.
func (x *nameIndex) shelfParents(k *kindIndex, name Name, view View) []string {
	parents := k.normalParents(name)
	return combinations(parents, func(i int, parent string) []string {
		switch {
		case i >= len(name.Parents) || parent == "" && view == Possible:
			return []string{anyParent}
		case parent == "":
			return []string{""}
		case view == Possible:
			return append(x.nameAndIDs(k.parents[i], parent, name, i), "", unknownParent)
		}
		return x.nameAndIDs(k.parents[i], parent, name, i)
	})
}

// nameAndIDs returns all that the i-th parent of a name is called, given one of those texts. k is
// the parent's kind, and may be nil.
func (x *nameIndex) nameAndIDs(k *kindIndex, text string, of Name, i int) []string {
	all := []string{text}
	if k == nil {
		return all
	}
	parents := x.shelfParents(k, Name{Parents: of.Parents[:i]}, Likely)
	l := cmp.Or(k.latest(text, parents, holder, nil), k.latest(text, parents, notYet, nil), k.latest(text, parents, dropper, nil))
	if l == nil || l.Names == nil {
		return all
	}
	for _, name := range slices.Concat(l.Names, l.ids()) {
		all = append(all, k.normal(name.Own.Reveal()))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Progress counts the events that have concerned some kinds. While it stays equal, so do the answers
// of Lookup and Within.
type Progress struct{ steps, changes int }

// ChangedSince reports whether one of the events since then was about an object that does not stay as it is.
func (p Progress) ChangedSince(earlier Progress) bool { return p.changes != earlier.changes }

// Progress returns that of the kinds.
func (m *Model) Progress(kinds []string) (p Progress) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, kind := range kinds {
		own := m.names.kind(kind).catalog.progress
		p.steps, p.changes = p.steps+own.steps, p.changes+own.changes
	}
	return p
}

// InDoubt reports whether the two views of the kinds may differ.
func (m *Model) InDoubt(kinds []string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.ContainsFunc(kinds, func(kind string) bool { return m.names.kind(kind).catalog.doubts > 0 })
}
