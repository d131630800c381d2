package model

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// Configured begins a run, and returns its model. m is that of the run before.
//
// With reattach, one server is configured for each alias, walk and command, and cannot tell which.
// So the new run starts empty, but for what may let a value pass: the states that were about to be
// planned, and those that the run before gives up.
func (m *Model) Configured() *Model {
	m.mu.Lock()
	var carried []State
	next := New()
	next.earlierPlans = map[flight.Tick]State{}
	for _, records := range m.byState {
		for _, r := range records {
			switch {
			case r.expected && m.used: // a whole run has not seen it
			case r.phase < Planned || r.phase == Planned && r.next.key() != r.prior.Facts.key():
				carried = append(carried, State{Type: r.prior.Type, Identity: r.prior.Identity, Facts: r.prior.Facts})
			}
			if r.prior.Whole != nil && r.plan != 0 {
				next.earlierPlans[r.plan] = r.prior
			}
		}
	}
	m.mu.Unlock()
	for _, s := range carried {
		next.Moved(s)
	}
	next.used = false
	return next
}

// StateSeen records a stored state. Terraform sends each before it reads, plans or applies it.
func (m *Model) StateSeen(s State) {
	m.lock(s.withIDs()...)
	defer m.mu.Unlock()
	r := m.findOrAdd(s, func(r *Record) bool { return r.expected })
	m.update(r, func() { r.prior, r.expected = s, false })
}

// Moved records a state that a moved block has brought from another type.
func (m *Model) Moved(s State) {
	m.lock(s.withIDs()...)
	defer m.mu.Unlock()
	r := m.findOrAdd(s)
	m.update(r, func() { r.expected = true })
}

// ReadBegun records that the provider reads a resource. The state is new to the model if it is
// being imported. Terraform 1.9.3 to 1.11 reads a removed resource after it has planned the delete.
func (m *Model) ReadBegun(s State) *Record {
	m.lock(s.withIDs()...)
	defer m.mu.Unlock()
	unread := func(r *Record) bool { return r.phase == InState && !r.refreshed }
	r := m.unplannedRecord(s, unread, plannedDelete, inPhase(InState))
	if r.phase == InState {
		m.replans.noteRead(r)
		m.update(r, func() { r.phase, r.expected = Refreshing, false })
	}
	return r
}

// ReadEnded records what the provider has read. If there is no state, the object is gone.
func (m *Model) ReadEnded(r *Record, s State) {
	m.lock(s.withIDs()...)
	defer m.mu.Unlock()
	if !s.Exists() {
		m.forget(r)
		return
	}
	m.unlistState(r)
	m.update(r, func() {
		r.prior, r.refreshed = s, true
		if r.phase == Refreshing {
			r.phase = InState
		} else {
			r.prior.Whole, r.prior.Traits, r.prior.Stored = nil, nil, nil
		}
	})
	m.listState(r)
}

// ReadFailed records that the provider could not read the resource.
func (m *Model) ReadFailed(r *Record) {
	m.lock()
	defer m.mu.Unlock()
	if r.phase == Refreshing {
		m.update(r, func() { r.phase = InState })
	}
}

// Restated replaces what was known of an unplanned state, once its type's checks are known.
func (m *Model) Restated(old, s State) {
	m.lock(s.withIDs()...)
	defer m.mu.Unlock()
	if r := m.find(old, inPhase(InState), inPhase(Refreshing)); r != nil {
		m.unlistState(r)
		m.update(r, func() { r.prior = s })
		m.listState(r)
	}
}

// Start is what the model knows of a resource whose plan begins.
type Start struct {
	Record *Record
	// Prior is the state. In a replacement's second plan, it is the one that the first plan had.
	Prior State
	// Refreshed means that the provider has read that state in this run.
	Refreshed bool
}

// PlanBegun records that a resource is being planned, with the names that it proposes, so that the
// checks of others know of those meanwhile. A replacement's second plan gives the tick of its first.
func (m *Model) PlanBegun(plan flight.Tick, prior State, proposed Facts) Start {
	if earlier, ok := m.earlierPlans[plan]; ok { // it never changes, and so needs no lock
		prior = earlier
	}
	m.lock(slices.Concat(prior.withIDs(), proposed.Objects, proposed.Changes)...)
	defer m.mu.Unlock()
	r := m.byPlan[plan]
	switch {
	case r != nil:
		prior = r.prior
	case prior.Exists():
		r = m.unplannedRecord(prior, inPhase(InState))
	default:
		r = &Record{}
	}
	m.update(r, func() {
		r.phase, r.plan, r.prior, r.expected = Planning, plan, prior, false
		r.next = Facts{Objects: proposed.Objects, Changes: proposed.Changes}
	})
	m.byPlan[plan] = r
	return Start{r, r.prior, r.refreshed}
}

// PlanDeferred records that Terraform will plan the resource in a later round.
func (m *Model) PlanDeferred(r *Record) {
	m.lock()
	defer m.mu.Unlock()
	m.update(r, func() { r.phase, r.paired = InState, true }) // it is not tainted
}

// Effects are what a resource's plan does to objects, quotas and other resources.
type Effects struct {
	// New are the objects that the resource does not have yet.
	New []Object
	// Released are those that it will no longer have, and Returned the pools of which it may need less.
	Released []Object
	Returned []Pool
	// Conflicts are between this resource and those that were planned before it.
	Conflicts []Conflict
	// Deposed means that the resource is the old object of a replacement with create_before_destroy.
	// No other delete is planned during the apply.
	Deposed bool
}

// PlanMade records the resource's action and planned values.
func (m *Model) PlanMade(r *Record, action Action, planned Facts) Effects {
	m.lock(slices.Concat(planned.withIDs(), planned.References)...)
	defer m.mu.Unlock()
	// Without the amount before, the change in it is not known.
	planned.Uses = slices.DeleteFunc(slices.Clone(planned.Uses), func(u Use) bool { return slices.Contains(r.prior.Gaps, Gap{Quota: u.Quota}) })
	m.update(r, func() {
		r.phase, r.action, r.next = Planned, action, planned
		r.deposed = action == Delete && m.applying
		wanted := setOf(planned.Objects)
		r.claims = slices.DeleteFunc(r.claims, func(c *claim) bool { return !wanted.has(c.object()) })
	})
	return Effects{
		New:       planned.Without(r.prior.Facts),
		Released:  r.prior.Without(planned),
		Returned:  r.returned(),
		Conflicts: append(m.conflicts(r), m.restoreVouchedFor(r)...),
		Deposed:   r.deposed,
	}
}

// PlanEnded drops what only the plan needed. A rule may yet ask for the prior state if mayReplace
// is set: nothing shows that an update is the first plan of a -replace. config is a hash of the
// configuration, if the resource is to get a new object.
func (m *Model) PlanEnded(r *Record, mayReplace bool, config string) {
	m.lock()
	defer m.mu.Unlock()
	if r.phase != Planned {
		return
	}
	r.prior.Traits, r.prior.Stored = nil, nil
	if !mayReplace {
		r.prior.Whole = nil
	}
	indexed := len(r.prior.Objects)+len(r.next.Objects)+len(r.prior.Uses)+len(r.next.Uses)+len(r.prior.Gaps)+len(r.prior.Changes)+len(r.next.Changes) > 0
	if !indexed && r.prior.Whole == nil && (!r.prior.Exists() || r.action != Delete && r.next.References == nil) {
		r.next.References = nil // they stay counted
		m.forget(r)
		return
	}
	if config != "" {
		m.replans.remove(r)
		m.replans.add(r, config)
	}
	// If the same state is planned again, and neither plan changes a name or an amount, one record is enough.
	neutral := func(r *Record) bool {
		return r.phase == Planned && r.action <= Update && r.next.Changes == nil && r.next.key() == r.prior.Facts.key()
	}
	if r.prior.Exists() && neutral(r) {
		if twin := m.find(r.prior, func(other *Record) bool { return other != r && neutral(other) }); twin != nil {
			m.forget(twin)
		}
	}
}

// Deposed reports whether the state is that of a record whose [Effects] was Deposed.
func (m *Model) Deposed(s State) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.find(s, func(r *Record) bool { return plannedDelete(r) && r.deposed }) != nil
}

// ApplyBegun records that the provider makes a change. plan is the tick of its plan, or zero for a
// delete, which is not planned again. successor is set for the delete of a replacement.
func (m *Model) ApplyBegun(plan flight.Tick, prior State, action Action, successor *Successor) *Record {
	m.lock(prior.withIDs()...)
	defer m.mu.Unlock()
	m.applying = true
	r, planned := m.byPlan[plan]
	delete(m.byPlan, plan)
	switch {
	case planned:
	case prior.Exists():
		r = m.findOrAdd(prior, plannedDelete, inPhase(InState))
	default:
		r = &Record{}
	}
	m.replans.remove(r)
	m.update(r, func() {
		r.phase = Applying
		if !planned {
			r.action, r.prior, r.next = action, prior, Facts{}
		}
	})
	if successor != nil {
		m.replacements.begin(r, *successor)
	}
	return r
}

// ApplyRequested records that a change has reached the gate.
func (m *Model) ApplyRequested() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.applying = true
}

// ApplyRefused records that the gate has stopped a create or an update. plan is the tick of its plan.
func (m *Model) ApplyRefused(plan flight.Tick) {
	m.lock()
	defer m.mu.Unlock()
	switch r := m.byPlan[plan]; {
	case r == nil:
	case r.prior.Exists():
		m.update(r, func() { r.action, r.next, r.claims = NoChange, r.prior.Facts, nil })
	default:
		m.forget(r)
	}
}

// ApplyFailed records that the change was not made.
func (m *Model) ApplyFailed(r *Record) {
	m.lock()
	defer m.mu.Unlock()
	m.update(r, func() { r.failed = true })
	m.replacements.cancel(r)
}

// ApplySucceeded records that the change was made, with this result. It returns the pools to which that
// may have given some back.
func (m *Model) ApplySucceeded(r *Record, result Facts) (returned []Pool) {
	m.lock(result.withIDs()...)
	defer m.mu.Unlock()
	m.noteAltered(slices.Concat(r.prior.Changes, result.Changes))
	m.update(r, func() { r.phase, r.next, r.claims = Applied, result, nil })
	returned = r.returned()
	for _, pool := range returned {
		m.gaveBack[pool.Quota] = true
	}
	m.unlistState(r)
	delete(m.byPlan, r.plan)
	r.prior.Traits = nil
	if m.replacements.byRecord[r] == nil {
		r.prior.Whole = nil
	}
	if len(result.Objects) == 0 && result.ID != r.prior.ID && result.ID != "" {
		m.createdIDs[result.ID] = true
	}
	return returned
}
