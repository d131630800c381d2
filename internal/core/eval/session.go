// Package eval evaluates trees of checks on reified values. It starts every check
// that is due, waits for all, and returns findings in the tree's order.
package eval

import (
	"context"
	"reflect"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/journal"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Session is what one configured provider knows. It is safe for concurrent use.
type Session struct {
	Settings settings.Settings
	Ledger   *ledger.Ledger
	Secrets  *secret.Index
	// Provided can be slow.
	Provided func(kind string) Provided
	Journal  *journal.Journal // nil if it is turned off

	flights *flight.Group
	growths sync.Map // of ledger.Pool to *growth

	mu      sync.Mutex // guards the rest
	running context.Context
	stop    context.CancelFunc
	sound   context.Context // ends when the run fails
	fail    context.CancelFunc
	finders map[finderKey]*finder
}

// Provided says whether some resource can create objects of a kind, and whether the name that
// one gives them is a secret.
type Provided struct{ Created, Secret bool }

// NewSession returns a session for resolved settings. It goes on with the ledger of
// the one before it, which may be nil.
func NewSession(s settings.Settings, before *Session) *Session {
	session := &Session{
		Settings: s, Ledger: &ledger.Ledger{}, Secrets: &secret.Index{},
		flights: flight.NewGroup(s), finders: map[finderKey]*finder{}, Provided: func(string) Provided { return Provided{} },
	}
	if before != nil {
		session.Ledger, session.Secrets = before.Ledger, before.Secrets
		session.Ledger.Reconfigure()
	}
	session.running, session.stop = context.WithCancel(context.Background())
	session.sound, session.fail = context.WithCancel(context.Background())
	return session
}

// SetFailed says whether a rejection has been reported since the last change was
// applied. While one has, kept answers may reject too.
func (s *Session) SetFailed(failed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if failed {
		s.fail()
	} else if s.sound.Err() != nil {
		s.sound, s.fail = context.WithCancel(context.Background())
	}
}

func (s *Session) failed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sound.Err() != nil
}

// untilFailed returns a context that also ends when the run fails.
func (s *Session) untilFailed(ctx context.Context) (context.Context, func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return endingWith(ctx, s.sound)
}

// Interrupt ends the waiting of all checks in progress.
func (s *Session) Interrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
	s.flights.Stop()
	s.running, s.stop = context.WithCancel(context.Background())
}

func (s *Session) interruptible(ctx context.Context) (context.Context, func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return endingWith(ctx, s.running)
}

func endingWith(ctx, other context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	unlink := context.AfterFunc(other, cancel)
	return ctx, func() { unlink(); cancel() }
}

// Subject is the resource, data source or provider block being checked.
type Subject struct {
	Type string
	Meta any
	// Began is when its plan began.
	Began flight.Tick
	// Secrets are those that its checks can see.
	Secrets secret.Set
	// Change is nil unless a served resource is being planned. Action is what is known
	// of that so far, and ID is that of its prior state.
	Change *ledger.Change
	Action ledger.Action
	ID     string
	// Programs are all that its type has, and Faulted what earlier ones have found.
	Programs []*check.Program
	Faulted  Faults
	// Event, if set, selects the rules that need a planned change, and no other check.
	Event *Event
	// Settle, if set, waits until done is true, or Terraform has planned all else that it can.
	// It returns false if it gave up before, so that Terraform can go on; only if mayGiveUp
	// is not nil and says so.
	Settle func(ctx context.Context, done, mayGiveUp func() bool) bool
	// Stateless means that it cannot be known what already belongs to the
	// configuration, as in `terraform validate`.
	Stateless bool
	// Unchanged selects the values that an ordinary run leaves out.
	Unchanged bool

	pending map[string]map[*value.Value]bool // by top-level attribute
}

// settle waits for other resources before a rejection that one of them could undo. Once the
// run has failed, nothing is gained by that.
func (sc scope) settle(ctx context.Context, done, mayGiveUp func() bool) bool {
	return sc.subject.Settle == nil || sc.session.failed() || sc.subject.Settle(ctx, done, mayGiveUp)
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
