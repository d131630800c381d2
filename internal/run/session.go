// Package run evaluates a tree of checks on a reified value. It starts every
// check that is due, waits for all, and returns findings in the tree's order.
package run

import (
	"context"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// Session is what one configured provider knows. It is safe for concurrent use.
type Session struct {
	Settings settings.Settings
	Ledger   ledger.Ledger
	Secrets  secret.Index

	flights *flight.Group
	applied atomic.Uint64
	failed  atomic.Bool

	mu      sync.Mutex
	running context.Context
	stop    context.CancelFunc
}

// NewSession returns a session for resolved settings.
func NewSession(s settings.Settings) *Session {
	session := &Session{Settings: s, flights: flight.NewGroup(s)}
	session.running, session.stop = context.WithCancel(context.Background())
	return session
}

// Forget drops the API's answers, which a change may have outdated.
func (s *Session) Forget() {
	s.applied.Store(uint64(flight.Now()))
	s.failed.Store(false)
}

func (s *Session) floor() flight.Tick { return flight.Tick(s.applied.Load()) }

// Fail records that a rejection has been reported.
func (s *Session) Fail() { s.failed.Store(true) }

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
	ctx, cancel := context.WithCancel(ctx)
	unlink := context.AfterFunc(s.running, cancel)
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
	// Claims maps the addresses of attributes with an Available check to its kind.
	Claims map[string]string
	// Stateless means that it cannot be known what already belongs to the
	// configuration, as in `terraform validate`.
	Stateless bool
	// Replacing means that this is the second plan of a replacement.
	Replacing bool
	// Unchanged selects the values that an ordinary run leaves out.
	Unchanged bool
	// Decode reifies an encoded state of the subject's type, and returns its ID.
	Decode func(encoded []byte) (root *value.Value, id string)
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
