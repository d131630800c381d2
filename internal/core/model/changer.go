package model

import (
	"slices"
	"strings"
)

// Changer says who changes an object without owning it. If several cases apply, the last one counts.
type Changer uint8

// The cases.
const (
	NoChanger      Changer = iota
	AskerMayChange         // the asker itself says that it changes some object of the kind
	OtherChanges           // another resource does, in a change that is yet to be applied
)

// Changer says who changes the object. A resource that does not know yet which object it changes
// counts for all, and parents and letter case are ignored. asker may be nil.
func (m *Model) Changer(o Object, asker *Record) Changer {
	m.lock(o)
	defer m.mu.Unlock()
	if k := m.names.kind(o.Kind.Name); k.catalog.changers > 0 {
		for _, text := range append(m.spellings(o), "") {
			s := k.shelves()[slot{name: changedName + text}]
			if s == nil {
				continue
			}
			if _, _, ok := s.byRole[changer].firstAndLast(asker); ok {
				return OtherChanges
			}
		}
	}
	if asker != nil && slices.ContainsFunc(asker.next.Changes, func(own Object) bool { return own.Kind.Name == o.Kind.Name }) {
		return AskerMayChange
	}
	return NoChanger
}

// HasChanger reports whether a resource other than the asker is yet to change some object of the kind
// without owning it. asker may be nil.
func (m *Model) HasChanger(kind string, asker *Record) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	k := m.names.kind(kind)
	others := k.catalog.changers
	if asker != nil {
		for _, l := range asker.listed {
			if l.kind == k && l.role == changer {
				others--
			}
		}
	}
	return others > 0
}

func (m *Model) noteAltered(objects []Object) {
	for _, o := range objects {
		if m.altered[o.Kind.Name] == nil {
			m.altered[o.Kind.Name] = map[string]bool{}
		}
		for _, text := range m.spellings(o) {
			m.altered[o.Kind.Name][text] = true
		}
	}
}

// AnyAltered reports whether Altered is true of some object of the kind.
func (m *Model) AnyAltered(kind string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.altered[kind] != nil
}

// Altered reports whether the run has applied a resource that changes the object without owning it.
func (m *Model) Altered(o Object) bool {
	m.lock(o)
	defer m.mu.Unlock()
	altered := m.altered[o.Kind.Name]
	return altered != nil && slices.ContainsFunc(m.spellings(o), func(text string) bool { return altered[text] })
}

// Spellings returns the object's names in lower case, with its id and any name that the run gives it.
func (m *Model) Spellings(o Object) []string {
	m.lock(o)
	defer m.mu.Unlock()
	return m.spellings(o)
}

func (m *Model) spellings(o Object) (texts []string) {
	k := m.names.kind(o.Kind.Name)
	for _, name := range o.Names {
		texts = append(texts, m.names.spellings(k, k.normal(name.Own.Reveal()), k.normalParents(name))...)
	}
	return texts
}

// ParentSpellings returns all that each of the object's parents is called, in lower case. A parent that is
// unknown or unset is called "".
func (m *Model) ParentSpellings(o Object) (byPosition [][]string) {
	m.lock(o)
	defer m.mu.Unlock()
	k := m.names.kind(o.Kind.Name)
	for _, name := range o.spellings() {
		parents := k.normalParents(name)
		for i, written := range name.ParentTexts() {
			if i == len(byPosition) {
				byPosition = append(byPosition, nil)
			}
			byPosition[i] = append(byPosition[i], strings.ToLower(written))
			if i < len(parents) { // the model may not have heard of the kind's parents
				byPosition[i] = append(byPosition[i], m.names.spellings(k.parents[i], parents[i], parents[:i])...)
			}
		}
	}
	return byPosition
}
