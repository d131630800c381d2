package model

import "slices"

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
		texts := []string{""}
		for _, name := range o.Names {
			texts = append(texts, m.names.spellings(k, k.normal(name.Own.Reveal()), k.normalParents(name))...)
		}
		for _, text := range texts {
			s := k.shelves()[slot{name: changedName + text}]
			if s == nil {
				continue
			}
			for at := s[changer].Back(); at != nil; at = at.Prev() {
				if listedAt(at).record != asker {
					return OtherChanges
				}
			}
		}
	}
	if asker != nil && slices.ContainsFunc(asker.next.Changes, func(own Object) bool { return own.Kind.Name == o.Kind.Name }) {
		return AskerMayChange
	}
	return NoChanger
}
