package model

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// Fate is what the run does to the object with some name or id.
type Fate uint8

// The fates. Up to ToBeUpdated, the API is the judge of whether the object exists.
const (
	NotInRun    Fate = iota // no resource that the run has seen has the name
	ToBeGivenUp             // the plan deletes or renames the object
	Unchanged               // it is in a state, and no change to it is planned
	ToBeUpdated             // the plan changes it, and it keeps the name
	GivenUp                 // the run has deleted or renamed it
	ToBeCreated             // the plan creates, replaces or renames an object that then has the name
	Created                 // the run has created it
	Renamed                 // the run has given the name to an object that was there before
)

// Standing is a Fate, and what else follows from it.
type Standing struct {
	Fate Fate
	// Since is when the run last gave up or created the name. Older answers of the API are wrong.
	Since flight.Tick
	// WasGivenUp means that the run has given the name up, even if a new object has it by now.
	WasGivenUp bool
	// SameParents is false if the object was matched through an unknown or another spelling of a parent.
	SameParents bool
}

// Standing says what the run does to an object, leaving out what the record except does. That may be nil.
func (m *Model) Standing(o Object, except *Record) (s Standing) {
	m.lock(o)
	defer m.mu.Unlock()
	var latest flight.Tick
	for _, match := range m.names.matches(o, except) {
		if !match.exact || match.own || match.status == claimed {
			continue
		}
		fate := fateOf(match.entry)
		s.WasGivenUp = s.WasGivenUp || fate == GivenUp
		if match.status == gone || match.status == created {
			s.Since = max(s.Since, match.record.updated)
		}
		switch {
		case fate >= GivenUp && match.record.updated > latest:
			s.Fate, s.SameParents, latest = fate, match.sameParents, match.record.updated
		case fate < GivenUp && fate > s.Fate:
			s.Fate, s.SameParents = fate, match.sameParents
		}
	}
	return s
}

// fateOf counts an object as planned or created only if an attribute with Provides names it.
func fateOf(e *entry) Fate {
	switch {
	case e.status == gone:
		return GivenUp
	case e.status == released:
		return ToBeGivenUp
	case e.provided && e.status == created && e.renamed:
		return Renamed
	case e.provided && e.status == created:
		return Created
	case e.provided && e.status >= replaced:
		return ToBeCreated
	case e.changing || e.status == planned:
		return ToBeUpdated
	}
	return Unchanged
}

// Leaves reports whether the run deletes the object, or may move or rename it.
func (m *Model) Leaves(o Object) bool {
	m.lock(o)
	defer m.mu.Unlock()
	return slices.ContainsFunc(m.names.matches(o, nil), func(m match) bool {
		nextNameUnknown := m.status == stored && m.record.phase >= Planned
		return m.exact && (m.status == released || m.status == gone || nextNameUnknown)
	})
}

// Mentions reports whether any resource has or wants the object's name, in any letter case.
func (m *Model) Mentions(o Object) bool {
	m.lock(o)
	defer m.mu.Unlock()
	return len(m.names.matches(o, nil)) > 0
}

// HasUnnamed reports whether a resource other than the asker plans an object of the kind whose name is
// unknown. asker may be nil.
func (m *Model) HasUnnamed(kind string, asker *Record) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	k := m.names.kind(kind)
	others := k.unnamed
	if asker != nil {
		for _, e := range asker.entries {
			if e.kind == k && e.Own.Reveal() == "" {
				others--
			}
		}
	}
	return others > 0
}

// Nearest returns the new name that a mistyped one probably means, or "". It is never a secret.
func (m *Model) Nearest(o Object) string {
	m.lock(o)
	k := m.names.kind(o.Kind.Name)
	index := k.near[k.innermostParent(o.Names[0])]
	m.mu.Unlock()
	return index.Nearest(o.Names[0].Own.Reveal())
}
