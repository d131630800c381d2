// Package eval evaluates trees of checks on reified values. It starts every check
// that is due, waits for all, and returns findings in the tree's order.
package eval

import (
	"context"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/journal"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Shared is what the checks of one run share. It is safe for concurrent use.
type Shared struct {
	Settings settings.Settings
	Model    *model.Model
	Secrets  *secret.Index
	// ServesTerraform means that Terraform itself sends the requests. More may then come while one waits,
	// and a state may be out of date.
	ServesTerraform bool
	// KindUse can be slow.
	KindUse func(kind string) KindUse
	// NamedBySecret and SizedBySecret report whether the configuration's files may give a secret as a name
	// of the kind, or as an amount of the quota. They open those, so ask only for a text that is shown.
	NamedBySecret, SizedBySecret func(name string) bool
	Journal                      *journal.Journal // nil if it is turned off
	// Reader is nil unless a host serves the provider.
	Reader Reader

	flights     *flight.Group
	slowAnswers slowAnswers
	insistence  insistence
	failed      atomic.Bool
	growths     growths

	mu      sync.Mutex // guards the rest
	cancels map[*context.CancelFunc]bool
	stopped bool
	finders map[finderKey]*finder
}

// KindUse says whether some resource can create objects of a kind, and whether a sensitive
// attribute gives or takes their names.
type KindUse struct{ Created, Secret bool }

// NewShared takes resolved settings.
func NewShared(s settings.Settings, m *model.Model) *Shared {
	shared := &Shared{
		Settings: s, Model: m, Secrets: &secret.Index{},
		KindUse: func(string) KindUse { return KindUse{} },
		flights: flight.NewGroup(s), cancels: map[*context.CancelFunc]bool{}, finders: map[finderKey]*finder{},
	}
	never := func(string) bool { return false }
	shared.NamedBySecret, shared.SizedBySecret = never, never
	return shared
}

// Interrupt ends the waiting of all checks in progress. Terraform's stop can overtake a request that it
// has already sent, and ends its run, so there no later check waits either.
func (s *Shared) Interrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for cancel := range s.cancels {
		(*cancel)()
	}
	s.flights.Stop()
	s.stopped = s.ServesTerraform
}

// Interruptible returns a context that also ends on Interrupt, and a function to call when the work is
// over. If the work was interrupted, all such contexts have ended by the time that function returns.
func (s *Shared) Interruptible(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		cancel()
	}
	s.cancels[&cancel] = true
	return ctx, func() {
		cancel()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.cancels, &cancel)
	}
}

// Subject is the resource, data source or provider block being checked.
type Subject struct {
	Type string
	// Skips are the entries for its class.
	Skips settings.Skips
	Meta  any
	// MetaFault, if set, says why there is no meta. It is the finding of each check that is due.
	MetaFault []outcome.Finding
	// NoClient, if set, says why the provider has none. Each check that is due is then left for the apply.
	NoClient string
	// Began is when its plan began.
	Began flight.Tick
	// Secrets are those that its checks can see.
	Secrets secret.Set
	// Record is nil unless a served resource is being planned. Action is what is known of
	// that so far, and ID is that of its prior state.
	Record *model.Record
	Action model.Action
	ID     string
	// CreatesFirst, if not nil, reports whether it is replaced under create_before_destroy, and its new
	// object gets these top-level attributes as they are now.
	CreatesFirst func(attributes ...string) bool
	// Programs are all that its type has, and Faulted what earlier ones have found.
	Programs []*check.Program
	Faulted  Faults
	// Stage selects the checks. Event is set for the stage OfChange.
	Stage check.Stage
	Event *Event
	// Observed means that each check must end in a finding, even if it passes or does not run.
	Observed bool
	// Stateless means that it cannot be known what already belongs to the
	// configuration, as in `terraform validate`.
	Stateless bool
	// Unchanged selects only the unchanged values, which are otherwise skipped.
	Unchanged bool
	// Later leaves each check that is due for the gate.
	Later bool
	// Final means that the provider acts next. No check is then postponed, and none gives the benefit of
	// a doubt that a later request could settle.
	Final bool
	// AtStake is set if the provider must not act without the checks' verdicts. See [outcome.Finding].
	AtStake outcome.Code
	// Required makes the checks' requests so. See [flight.Source].
	Required bool

	// These keep the results of pendingIn, by top-level attribute, and of ownObjectHasChanger.
	pending    map[string]map[*value.Value]bool
	hasChanger *bool
}

// clientOf returns a comparable stand-in for meta, so that answers from one
// client are not given for another.
func clientOf(meta any) any {
	switch v := reflect.ValueOf(meta); {
	case meta == nil || v.Comparable():
		return meta
	case v.Kind() == reflect.Map || v.Kind() == reflect.Slice:
		return v.UnsafePointer()
	default:
		return v.Type()
	}
}
