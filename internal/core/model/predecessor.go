package model

import "slices"

// Terraform plans a tainted resource exactly like a new one, just after it has read its state. That
// state is then never planned.

// unplanned indexes the records in the phases InState and Refreshing.
type unplanned struct {
	byType  map[string]map[*Record]bool
	byTrait map[trait]map[*Record]bool // those that may be tainted, and have a whole state
}

// trait is a scalar or a name that a state of some type has.
type trait struct{ typeName, text string }

func newUnplanned() unplanned {
	return unplanned{map[string]map[*Record]bool{}, map[trait]map[*Record]bool{}}
}

func (u unplanned) add(r *Record)    { u.set(r, true) }
func (u unplanned) remove(r *Record) { u.set(r, false) }

func (u unplanned) set(r *Record, member bool) {
	if r.phase != InState && r.phase != Refreshing || !r.prior.Exists() {
		return
	}
	setMember(u.byType, r.prior.Type, r, member)
	if r.phase != InState || r.paired || r.prior.Traits == nil {
		return
	}
	for _, o := range r.prior.Objects {
		setMember(u.byTrait, trait{r.prior.Type, o.Key()}, r, member)
	}
	// Terraform does not read a resource that a removed block forgets, so a state that was read is not that.
	for _, text := range r.prior.Traits {
		setMember(u.byTrait, trait{r.prior.Type, text}, r, member && r.refreshed)
	}
}

func setMember[K comparable](sets map[K]map[*Record]bool, key K, r *Record, member bool) {
	switch {
	case member && sets[key] == nil:
		sets[key] = map[*Record]bool{r: true}
	case member:
		sets[key][r] = true
	default:
		delete(sets[key], r)
		if len(sets[key]) == 0 {
			delete(sets, key)
		}
	}
}

// UnplannedStates returns the type's states whose plan has not come.
func (m *Model) UnplannedStates(typeName string) (all []State) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for r := range m.unplanned.byType[typeName] {
		all = append(all, r.prior)
	}
	return all
}

// HasUnplannedState reports whether the type has a state whose plan has not come.
func (m *Model) HasUnplannedState(typeName string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.unplanned.byType[typeName]) > 0
}

// MayBeTainted reports whether the new resource r may replace a state that was seen before it, and whose
// plan has not come. Only names rule a state out, since the other values may have been edited.
func (m *Model) MayBeTainted(r *Record) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	named := slices.DeleteFunc(slices.Clone(r.next.Objects), func(o Object) bool { return o.Names == nil })
	for old := range m.unplanned.byType[r.prior.Type] {
		if old.seen < r.plan && (len(named) == 0 || slices.ContainsFunc(named, setOf(old.prior.Objects).has)) {
			return true
		}
	}
	return false
}

// Predecessor is a state that may be that of a tainted resource.
type Predecessor struct {
	Record *Record
	State  State
	// SameName means that it has the new resource's name, and not only its other values.
	SameName bool
}

// TakePredecessor returns an unplanned state that looks like the new resource r: it has one of r's
// names, or else all of these traits. No state is given to two resources.
func (m *Model) TakePredecessor(r *Record, traits []string) (p Predecessor, ok bool) {
	m.lock()
	defer m.mu.Unlock()
	with := func(text string) map[*Record]bool { return m.unplanned.byTrait[trait{r.prior.Type, text}] }
	take := func(old *Record, sameName bool) (Predecessor, bool) {
		m.update(old, func() { old.paired = true })
		r.predecessor = old
		return Predecessor{old, old.prior, sameName}, true
	}
	for _, o := range r.next.Objects {
		for old := range with(o.Key()) {
			if o.Names != nil {
				return take(old, true)
			}
		}
	}
	if len(traits) == 0 {
		return Predecessor{}, false
	}
	fewest := with(traits[0])
	for _, text := range traits {
		if len(with(text)) < len(fewest) {
			fewest = with(text)
		}
	}
candidates:
	for old := range fewest {
		for _, text := range traits {
			if !with(text)[old] {
				continue candidates
			}
		}
		return take(old, false)
	}
	return Predecessor{}, false
}
