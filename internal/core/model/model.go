// Package model knows what one run of Terraform does to the objects of one provider, which the
// API cannot know yet.
//
// Each resource has one [Record]. Requests reach the model as the events in events.go, which move
// a record from [Phase] to Phase. All else is an index of the records, and answers questions such
// as [Model.Holder] and [Model.Demand].
//
// The model does no I/O, reads no clock, and calls no author's code under its lock.
package model

import (
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// Model is safe for concurrent use. Its lock guards the records too.
type Model struct {
	mu sync.Mutex

	byState map[string][]*Record    // those with a prior state, by State.key
	byPlan  map[flight.Tick]*Record // those whose plan a later request may continue
	// earlierPlans has the prior states of the plans of the run before. See [Model.Configured].
	earlierPlans map[flight.Tick]State

	names        nameIndex
	quotas       map[string]*quota
	unplanned    unplanned
	replacements replacements

	replans replans

	gaveBack   map[string]bool // the quotas of which an applied change may have given some back
	createdIDs map[string]bool // of resources that provide no kind
	// altered has, by kind, the names in lower case of the objects that applied resources have changed
	// without owning them.
	altered  map[string]map[string]bool
	used     bool // there has been an event
	applying bool
}

// New returns the model of a run in which nothing has happened yet.
func New() *Model {
	return &Model{
		byState: map[string][]*Record{}, byPlan: map[flight.Tick]*Record{},
		names: newNameIndex(), quotas: map[string]*quota{}, unplanned: newUnplanned(), replacements: newReplacements(),
		replans: newReplans(), gaveBack: map[string]bool{},
		createdIDs: map[string]bool{}, altered: map[string]map[string]bool{},
	}
}

// ApplyHasBegun reports whether the run has had a request to apply a change.
func (m *Model) ApplyHasBegun() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.applying
}

// CreatedID reports whether a resource that provides no kind was created with the id.
func (m *Model) CreatedID(id string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.createdIDs[id]
}

// update makes a change to a record, and brings the indexes up to date.
func (m *Model) update(r *Record, change func()) {
	m.used = true
	m.names.remove(r)
	m.names.unlist(r)
	m.addShares(r, -1)
	m.unplanned.remove(r)
	change()
	r.updated = flight.Now()
	m.names.add(r)
	m.names.list(r)
	m.addShares(r, 1)
	m.unplanned.add(r)
}

// forget removes a record that no later request needs.
func (m *Model) forget(r *Record) {
	m.update(r, func() { r.phase, r.claims = Forgotten, nil })
	m.unlistState(r)
	delete(m.byPlan, r.plan)
	m.replans.remove(r)
}

func (m *Model) listState(r *Record) {
	key := r.prior.key()
	m.byState[key] = append(m.byState[key], r)
}

func (m *Model) unlistState(r *Record) {
	key := r.prior.key()
	all := m.byState[key]
	for i := len(all) - 1; i >= 0; i-- {
		if all[i] == r {
			all = append(all[:i], all[i+1:]...)
			break
		}
	}
	m.byState[key] = all
	if len(all) == 0 {
		delete(m.byState, key)
	}
}

// find tries the tests in order. It returns the latest record with that prior state which passes one.
func (m *Model) find(s State, tests ...func(*Record) bool) *Record {
	all := m.byState[s.key()]
	for _, test := range tests {
		for i := len(all) - 1; i >= 0; i-- {
			if test(all[i]) {
				return all[i]
			}
		}
	}
	return nil
}

// findOrAdd is find, and makes a record in the phase InState if there is none.
func (m *Model) findOrAdd(s State, tests ...func(*Record) bool) *Record {
	r := m.find(s, tests...)
	if r == nil {
		r = &Record{seen: flight.Now()}
		m.update(r, func() { r.phase, r.prior = InState, s })
		m.listState(r)
	}
	return r
}
