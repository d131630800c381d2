package model

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// Holder says who has a name, to a resource that wants it. If several cases apply, the last one counts.
type Holder uint8

// The cases.
const (
	// NotInPlan: no resource that the run has seen has the name.
	NotInPlan Holder = iota
	// InOtherState: another resource has it, and is being read or planned just now.
	InOtherState
	// InSomeState: a state has it whose plan has not come. If the asker is tainted, that is its own.
	InSomeState
	// GivenUpByOther: another resource has it, and the plan deletes or renames that.
	GivenUpByOther
	// MaybeClaimedByOther: another resource wants it, but the parent of one of the two is unknown.
	MaybeClaimedByOther
	// ClaimedByOther: another resource wants it.
	ClaimedByOther
	// KeptByOther: another resource has it, and keeps it.
	KeptByOther
	// OwnName: the asker has it already.
	OwnName
)

// claim is a record's wish for a name.
type claim struct {
	kind  string
	names []Name
	// reported means that the plan of the name's holder has reported the conflict.
	reported bool
	// watched means that the claim has an open question.
	watched bool
	// refused means that the API has the name, so that the claim no longer counts.
	refused bool
}

func (c *claim) object() Object { return Object{Kind: Kind{Name: c.kind}, Names: c.names} }

// Holder says who has the object's name. asker may be nil.
func (m *Model) Holder(o Object, asker *Record) Holder {
	m.lock(o)
	defer m.mu.Unlock()
	return holderOf(o.Names[0], m.names.matches(o, asker))
}

// Claim is Holder, and records that the asker wants the name, unless another has or wants it.
func (m *Model) Claim(o Object, asker *Record) Holder {
	m.lock(o)
	defer m.mu.Unlock()
	matches := m.names.matches(o, asker)
	holder := holderOf(o.Names[0], matches)
	if asker != nil && holder < ClaimedByOther && ownClaim(matches) == nil {
		c := &claim{kind: o.Kind.Name, names: o.Names}
		asker.claims = append(asker.claims, c)
		m.names.addClaim(asker, c)
	}
	return holder
}

func ownClaim(matches []match) *claim {
	for _, m := range matches {
		if m.own && m.claim != nil && m.exact && m.sameParents {
			return m.claim
		}
	}
	return nil
}

// Unclaim takes back the claim to a name that the API has refused.
func (m *Model) Unclaim(o Object, asker *Record) {
	m.lock(o)
	defer m.mu.Unlock()
	if c := ownClaim(m.names.matches(o, asker)); c != nil {
		c.refused = true
	}
}

// ConflictReported reports whether the plan of another resource has found the asker's claim.
func (m *Model) ConflictReported(o Object, asker *Record) bool {
	m.lock(o)
	defer m.mu.Unlock()
	c := ownClaim(m.names.matches(o, asker))
	return c != nil && c.reported
}

// Watch records that the asker's claim has an open question.
func (m *Model) Watch(o Object, asker *Record) {
	m.lock(o)
	defer m.mu.Unlock()
	if c := ownClaim(m.names.matches(o, asker)); c != nil {
		c.watched = true
	}
}

// SetWaiting says whether the record's request waits for others. While it does, it reports by
// itself that a name which it watches is kept, so that the error is on the new resource.
func (m *Model) SetWaiting(r *Record, waiting bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r.waiting = waiting
}

// Waiting reports what SetWaiting has said. r may be nil.
func (m *Model) Waiting(r *Record) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return r != nil && r.waiting
}

func holderOf(asked Name, matches []match) (holder Holder) {
	var givenUp flight.Tick
	for _, m := range matches {
		if m.status == gone && m.exact {
			givenUp = max(givenUp, m.record.updated)
		}
	}
	for _, m := range matches {
		same, is := m.exact && m.sameParents && !m.own, NotInPlan
		switch {
		case m.isID || m.status == gone:
		case m.own && m.status != planned && m.status != claimed:
			is = OwnName
		case m.status == released && same:
			is = GivenUpByOther
		case m.status == stored && same && (m.record.phase == Refreshing || m.record.phase == Planning):
			is = InOtherState
		case m.status == stored || m.status == released:
			is = InSomeState
		case !same:
		case m.status == kept || m.status == replaced || m.status == created:
			if m.record.updated > givenUp {
				is = KeptByOther
			}
		// What Provides alone plans later may adopt the object, so that is no conflict.
		case m.status == claimed && !m.claim.refused || m.status == planned && m.provided && m.earlier:
			is = ClaimedByOther
			if m.ParentUnknown || asked.ParentUnknown {
				is = MaybeClaimedByOther
			}
		}
		holder = max(holder, is)
	}
	return holder
}

// UnplannedNames returns the latest n names of the kind that are in a state whose plan has not come
// or gives them up, latest first. A tainted resource's state comes just before its plan.
func (m *Model) UnplannedNames(kind string, n int) (all []Name) {
	m.mu.Lock()
	defer m.mu.Unlock()
	unplanned := m.names.kind(kind).unplanned
	for _, e := range slices.Backward(unplanned[max(len(unplanned)-n, 0):]) {
		all = append(all, *e.Name)
	}
	return all
}

// InFormerParents returns the names in the asker's prior state that differ from the object's only
// in their parents.
func (m *Model) InFormerParents(o Object, asker *Record) []Name {
	m.mu.Lock()
	defer m.mu.Unlock()
	return inFormerParents(o, asker)
}

func inFormerParents(o Object, asker *Record) (all []Name) {
	if asker == nil || len(o.Kind.Parents) == 0 {
		return nil
	}
	for _, former := range asker.prior.Objects {
		if former.Kind.Name == o.Kind.Name {
			all = append(all, slices.DeleteFunc(slices.Clone(former.Names), func(name Name) bool {
				return name.Own.Reveal() != o.Names[0].Own.Reveal() || len(name.Parents) != len(o.Kind.Parents)
			})...)
		}
	}
	return all
}

// StateLacksName reports whether the asker has an object of the kind whose name its state does not give.
// asker may be nil.
func (m *Model) StateLacksName(asker *Record, kind string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return asker != nil && slices.Contains(asker.prior.Gaps, Gap{Kind: kind})
}
