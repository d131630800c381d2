// Package server stands between Terraform and a provider's own server. It turns each
// request into a change for the ledger, lends the checks a session through the
// context, and adds their diagnostics to the response. It knows no SDK, and only its
// protocol files know a protocol version.
package server

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/journal"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// The reasons for a provider to run no checks.
const (
	SkipUnconfigured = "the provider is not configured"
	SkipUnknown      = "the provider block has a value that is not known until apply"
	SkipDeferred     = "the provider is deferred"
	skipBadSettings  = "the settings are invalid"
)

// Host holds what one server knows. It is safe for concurrent use.
type Host struct {
	own     Front
	all     atomic.Pointer[[]Front]
	joining sync.Mutex // orders writes to all
	journal func() *journal.Journal

	configured   atomic.Pointer[session] // by Terraform's last request
	unconfigured func() *session
	validation   validation
	activity     activity
	// checks is set once a type with checks has been seen. Terraform plans a resource
	// after all that it depends on, so this is soon enough to mark its plan.
	checks atomic.Bool
}

// NewHost returns a host for the checks of a front.
func NewHost(front Front) *Host {
	h := &Host{own: front, journal: sync.OnceValue(journal.New)}
	h.all.Store(&[]Front{front})
	h.unconfigured = sync.OnceValue(func() *session {
		resolved, _ := h.settings(context.Background(), nil) // reported on configuring
		return newSession(resolved, nil, SkipUnconfigured)
	})
	return h
}

// session lasts from one configuration of the provider to the next.
type session struct {
	*eval.Session
	skipReason atomic.Pointer[string]
	// secrets returns those of the provider block.
	secrets func() secret.Set
	meta    atomic.Pointer[any] // given by SetMeta
	types   sync.Map            // of typeKey to *trackedType
	plans   sync.Map            // of a mark's token to *ledger.Change
	// driven means that Terraform itself sends the requests, several at a time.
	driven                      bool
	typesReported, typesBlocked atomic.Bool // see unknownTypes

	// These hold states only of types with a rule about replacement.
	firstPlans recent[flight.Tick, firstPlan]
	destroyed  recent[ledger.Successor, *Encoded]
}

func newSession(s settings.Settings, before *eval.Session, skipReason string) *session {
	next := &session{Session: eval.NewSession(s, before), secrets: func() secret.Set { return nil }}
	next.skip(skipReason)
	return next
}

func (s *session) skip(reason string) { s.skipReason.Store(&reason) }

func (s *session) off() bool { return s.Settings.Mode == settings.Off }

// idle reports that no check needs to know of the run, not even one in another alias.
func (s *session) idle() bool { return s.off() && s.Journal == nil }

func (h *Host) session() *session {
	if current := h.configured.Load(); current != nil {
		return current
	}
	return h.unconfigured()
}
