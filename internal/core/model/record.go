package model

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// Action is what a plan does to a resource. The actions are bits so that a rule can name several.
type Action uint8

// The actions.
const (
	NoChange Action = 0
	Create   Action = 1 << (iota - 1)
	Update
	Replace
	Delete
)

// Phase is how far the run has got with a resource. docs/architecture.md draws the transitions.
type Phase uint8

// The phases.
const (
	// Forgotten: the model holds nothing of the resource.
	Forgotten Phase = iota
	// InState: its state has been seen, and no plan. A resource stays here if it is tainted,
	// since Terraform plans that like a new one, or if a removed block keeps its object.
	InState
	// Refreshing: the provider is reading it.
	Refreshing
	// Planning: the provider is planning it, and its checks are running.
	Planning
	// Planned: its action and its planned values are known.
	Planned
	// Applying: the provider is making the change, or has failed to.
	Applying
	// Applied: the change has been made.
	Applied
)

// Record is all that the model knows of one resource. Only the model writes to it.
type Record struct {
	// prior has only a Type if the resource has no state.
	prior State
	// next is what the resource proposes, is planned to have, or has got, as the phases go.
	next Facts
	// claims are the names that its checks have asked to be free.
	claims []*claim

	// plan is when its first plan began, and zero before that.
	plan flight.Tick
	// seen is when its state was first seen, and planEnded when its last plan ended.
	seen, planEnded flight.Tick
	// updated is when an event last changed it.
	updated flight.Tick
	// config is a hash of its configuration, if it is to get a new object.
	config string
	// vouchedFor is the plan that was superseded because this state may be a tainted resource's.
	vouchedFor *Record
	// predecessor is the state that this new resource has been paired with.
	predecessor *Record

	phase Phase
	// action is set from the phase Planned on.
	action Action
	// superseded means that a later plan of the resource has taken this record's place.
	superseded bool
	// refreshed means that the provider has read prior in this run.
	refreshed bool
	// expected means that prior came from a move or from the run before, so Terraform may yet
	// send it as a stored state.
	expected bool
	// paired means that a new resource has been taken for the one that replaces this one.
	paired bool
	// waiting means that its request is the one that waits for others.
	waiting bool
	// failed means that the provider has failed to make the change.
	failed bool
	// deposed means that it is the old object of a replacement with create_before_destroy.
	deposed bool

	entries []*entry  // in the index of names
	listed  []*listed // in the catalogs
	// firstListed is when a catalog first had one of its objects.
	firstListed flight.Tick
}

func inPhase(p Phase) func(*Record) bool { return func(r *Record) bool { return r.phase == p } }

func plannedDelete(r *Record) bool { return r.phase == Planned && r.action == Delete }

// Phase returns the record's phase.
func (m *Model) Phase(r *Record) Phase {
	m.mu.Lock()
	defer m.mu.Unlock()
	return r.phase
}

// FirstProvided returns the first named object that the resource is planned to provide.
func (m *Model) FirstProvided(r *Record) (o Object, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, o := range r.next.Objects {
		if o.Provided && o.Names != nil {
			return o, true
		}
	}
	return Object{}, false
}

// NamedObjects returns the objects with a known name that the resource has, or is to have. r may be nil.
func (m *Model) NamedObjects(r *Record) []Object {
	if r == nil {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	all := slices.Concat(r.prior.Objects, r.next.Without(r.prior.Facts))
	return slices.DeleteFunc(all, func(o Object) bool { return o.Names == nil })
}

// PlanIsOver reports whether the record's plan is being applied, or has been superseded, so that its
// open questions no longer matter. r may be nil.
func (m *Model) PlanIsOver(r *Record) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return r != nil && (r.superseded || r.phase >= Applying)
}
