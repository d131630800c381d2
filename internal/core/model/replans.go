package model

import (
	"cmp"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// A later plan of a resource supersedes the earlier one. With -minimal-refresh, Terraform plans a
// changed resource, reads it, and plans it again. Pulumi plans once for its diff, and once more for the
// change. No mark ties the two plans together, so the state does, or else the configuration.

// replans finds the earlier plan of a resource whose new plan has no prior state.
type replans struct {
	// byConfig has the planned creates and replacements, in the order in which their plans ended.
	byConfig map[configKey][]*Record
	// lastCreate says, by type, when the plan of a create last ended.
	lastCreate map[string]flight.Tick
	// lateReads has, by type, the states that were seen before such a plan ended, and read after it.
	lateReads map[string][]lateRead
}

type lateRead struct {
	state *Record
	at    flight.Tick
}

func newReplans() replans {
	return replans{byConfig: map[configKey][]*Record{}, lastCreate: map[string]flight.Tick{}, lateReads: map[string][]lateRead{}}
}

type configKey struct{ typeName, config string }

func (x replans) add(r *Record, config string) {
	r.config, r.planEnded = config, flight.Now()
	key := configKey{r.prior.Type, config}
	x.byConfig[key] = append(x.byConfig[key], r)
	if r.action == Create {
		x.lastCreate[r.prior.Type] = r.planEnded
	}
}

func (x replans) remove(r *Record) {
	key := configKey{r.prior.Type, r.config}
	all := x.byConfig[key]
	i, found := slices.BinarySearchFunc(all, r, func(a, b *Record) int { return cmp.Compare(a.planEnded, b.planEnded) })
	switch {
	case found && len(all) == 1:
		delete(x.byConfig, key)
	case found:
		x.byConfig[key] = slices.Delete(all, i, i+1)
	}
}

func (x replans) noteRead(state *Record) {
	if typeName := state.prior.Type; state.seen < x.lastCreate[typeName] {
		x.lateReads[typeName] = append(x.lateReads[typeName], lateRead{state, flight.Now()})
	}
}

// supersede takes back a record's plan. It returns a new record for the state, if there is one.
func (m *Model) supersede(r *Record) *Record {
	m.forget(r)
	r.superseded = true
	if old := r.predecessor; old != nil { // the later plan must find it again
		m.update(old, func() { old.paired = false })
	}
	if !r.prior.Exists() {
		return nil
	}
	state := m.findOrAdd(r.prior)
	m.update(state, func() { state.refreshed = r.refreshed })
	return state
}

// unplannedRecord returns a record of the state that passes one of the tests. If the state has only
// been planned, it takes that plan back.
func (m *Model) unplannedRecord(s State, tests ...func(*Record) bool) *Record {
	if r := m.find(s, tests...); r != nil {
		return r
	}
	if r := m.find(s, inPhase(Planned)); r != nil {
		return m.supersede(r)
	}
	return m.findOrAdd(s)
}

// StateSeenAgain is StateSeen for a client that sends a resource's state before each of its plans.
func (m *Model) StateSeenAgain(s State) {
	m.lock(s.withIDs()...)
	defer m.mu.Unlock()
	r := m.unplannedRecord(s, inPhase(InState))
	m.update(r, func() { r.prior, r.expected = s, false })
}

// SupersedeReplacement takes back the planned replacement that has the configuration, for a client that
// plans its new object without the mark. The resource then looks like a tainted one.
func (m *Model) SupersedeReplacement(typeName, config string) {
	m.lock()
	defer m.mu.Unlock()
	for _, r := range m.replans.byConfig[configKey{typeName, config}] {
		if r.phase == Planned && r.action == Replace {
			m.supersede(r)
			return
		}
	}
}

// SupersedeTainted takes back the planned create that has the configuration, if it may be a tainted
// resource's. That is so if some state was seen before that plan, read after it, and has no plan.
func (m *Model) SupersedeTainted(typeName, config string) {
	m.lock()
	defer m.mu.Unlock()
	earlier := m.replans.byConfig[configKey{typeName, config}]
	if len(earlier) == 0 {
		return
	}
	reads := slices.DeleteFunc(m.replans.lateReads[typeName], func(read lateRead) bool {
		return read.state.plan != 0 || read.state.vouchedFor != nil
	})
	m.replans.lateReads[typeName] = reads
	for _, read := range reads {
		for _, r := range earlier {
			if r.phase == Planned && r.action == Create && read.state.seen < r.plan && r.planEnded < read.at && read.state.phase != Refreshing {
				claims := r.claims
				m.supersede(r)
				r.claims, read.state.vouchedFor = claims, r
				return
			}
		}
	}
}

// restoreVouchedFor undoes SupersedeTainted for a state that has been planned after all. It returns
// the names that both of the new resources want.
func (m *Model) restoreVouchedFor(state *Record) (found []Conflict) {
	r := state.vouchedFor
	if r == nil {
		return nil
	}
	state.vouchedFor = nil
	m.update(r, func() { r.phase = Planned })
	for _, c := range r.claims {
		for _, o := range r.next.Objects {
			if !c.names[0].ParentUnknown && setOf([]Object{o}).has(c.object()) {
				found = append(found, Conflict{Object: o, What: ClaimedTwice})
			}
		}
	}
	return found
}
