package model

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Two resources that conflict may be planned in either order, and the second one reports it. A resource
// that wants a name looks for its holder. The plan of a holder looks for those that want its name.

// Conflict is something between a resource and one that was planned before it.
type Conflict struct {
	Object
	What ConflictCase
	// OtherType is the type of a resource that claims the name.
	OtherType string
}

// ConflictCase says what a resource does that concerns another.
type ConflictCase uint8

// The cases.
const (
	KeepsClaimed    ConflictCase = iota // it keeps a name that another resource wants
	ReleasesClaimed                     // it gives up a name that another wants
	ReleasesNamed                       // it gives up a name that another refers to
	NamesReleased                       // it refers to a name that another gives up
	ClaimedTwice                        // its plan shows that two plans with one name were of two resources, not of one tainted resource
)

// conflicts looks at a record that has just been planned.
func (m *Model) conflicts(r *Record) (found []Conflict) {
	// Its own references do not keep an object in use.
	m.names.countReferences(r, -1)
	defer m.names.countReferences(r, 1)

	after := setOf(r.next.Objects)
	for _, o := range r.prior.Objects {
		matches := m.names.matches(o, r)
		i := slices.IndexFunc(matches, func(m match) bool {
			return m.status == claimed && !m.claim.refused && !m.own && m.exact && m.sameParents
		})
		switch {
		case after.has(o) && (i < 0 || matches[i].record.waiting && matches[i].claim.watched):
		case after.has(o):
			found = append(found, matches[i].conflict(o, KeepsClaimed))
		case after.unnamed[o.Kind.Name]:
		case i >= 0:
			found = append(found, matches[i].conflict(o, ReleasesClaimed))
		case !staysInUse(matches) && m.isNamed(r, o):
			found = append(found, Conflict{Object: o, What: ReleasesNamed})
		}
	}
	for _, o := range r.next.References {
		matches := m.names.matches(o, r)
		i := slices.IndexFunc(matches, func(m match) bool { return m.status == released && !m.own && m.exact && (m.sameParents || m.isID) })
		if i >= 0 && !staysInUse(matches) {
			found = append(found, matches[i].conflict(o, NamesReleased))
		}
	}
	return found
}

// conflict returns the conflict over o with this match. What is a secret for either resource is
// one in the conflict.
func (m match) conflict(o Object, what ConflictCase) Conflict {
	if m.claim != nil {
		m.claim.reported = true
	}
	name := o.Names[0]
	name.Own, name.Parents = name.Own.AsSecretAs(m.Own), slices.Clone(name.Parents)
	for i := range min(len(name.Parents), len(m.Parents)) {
		name.Parents[i] = name.Parents[i].AsSecretAs(m.Parents[i])
	}
	o.Names = []Name{name}
	return Conflict{o, what, m.record.prior.Type}
}

// staysInUse reports whether some resource may have the name after the plan.
func staysInUse(matches []match) bool {
	return slices.ContainsFunc(matches, func(m match) bool { return m.exact && m.status != released && m.status != gone })
}

// isNamed reports whether another resource refers to an object that r gives up.
func (m *Model) isNamed(r *Record, o Object) bool {
	k, all := m.names.kind(o.Kind.Name), o.Names
	if r.action == Delete && r.prior.ID != "" {
		all = append(slices.Clip(all), Name{Own: words.Public(r.prior.ID)})
	}
	return slices.ContainsFunc(all, func(name Name) bool { return k.references[k.referenceKey(name)] > 0 })
}
