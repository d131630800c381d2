// Package server stands between Terraform and a provider's own server. It turns each
// request into events for the model, lends the checks a session through the
// context, and adds their diagnostics to the response. It knows no SDK, and only its
// protocol files know a protocol version.
package server

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/journal"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/waiting"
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

	importer importer

	configured   atomic.Pointer[session] // by Terraform's last request
	unconfigured func() *session
	validation   validation
	activity     waiting.Activity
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
		return newSession(resolved, model.New(), SkipUnconfigured)
	})
	return h
}

// session is one run. It lasts from one configuration of the provider to the next.
type session struct {
	*eval.Session
	skipReason atomic.Pointer[string]
	// secrets returns those of the provider block.
	secrets                     func() secret.Set
	meta                        atomic.Pointer[any] // given by SetMeta
	types                       sync.Map            // of typeKey to *trackedType
	typesReported, typesBlocked atomic.Bool         // see unknownTypes

	questions waiting.List[answer]
	// waitedInVain means that a wait has ended in an error.
	waitedInVain atomic.Bool
	unchecked    atomic.Int64 // values that have got no answer
	denied       sync.Map     // of the names of the checks whose denial has had a warning

	// id tells the run from others in the report file.
	id           func() string
	reportFailed atomic.Bool
	kindChecks   func() map[string][]kindCheck // for an audit
}

func newSession(s settings.Settings, m *model.Model, skipReason string) *session {
	next := &session{Session: eval.NewSession(s, m), secrets: func() secret.Set { return nil }}
	next.id = sync.OnceValue(func() string { return strings.ToLower(rand.Text()[:12]) })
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
