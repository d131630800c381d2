// Package host stands between Terraform and a provider's own server, which is called the inner server.
// It turns each request into events for the model, lends the checks a call through the context, and
// returns their diagnostics. It knows no SDK and no protocol version.
//
// A request that concerns checks has a Begin method, which comes before the inner server's turn, and
// an End method. [Host.BeginApply] decides whether a change reaches the provider.
package host

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/journal"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/waiting"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
)

// Host holds what one server knows. It is safe for concurrent use.
type Host struct {
	// Activity must be told of every request.
	Activity waiting.Activity

	inner    Inner
	provider *describe.Provider
	// identities returns the schemas of the resources that have an identity.
	identities func() (map[string]*describe.Schema, error)

	own     Front
	all     atomic.Pointer[[]Front]
	joining sync.Mutex // orders writes to all
	journal func() *journal.Journal

	configured   atomic.Pointer[servedSession] // by Terraform's last request
	unconfigured func() *servedSession
	validation   validation
	// checks is set once a type with checks has been seen. From then on, every plan gets a mark.
	checks atomic.Bool
}

// New returns a host for the checks of a front. provider describes the inner server.
func New(front Front, inner Inner, provider *describe.Provider) *Host {
	h := &Host{own: front, inner: inner, provider: provider, journal: sync.OnceValue(journal.New)}
	h.all.Store(&[]Front{front})
	h.identities = sync.OnceValues(h.askIdentities)
	h.unconfigured = sync.OnceValue(func() *servedSession {
		resolved, _ := h.settings(context.Background(), nil) // reported on configuring
		return h.newSession(resolved, model.New(), call.SkipUnconfigured)
	})
	return h
}

// Stop ends the waiting of all checks in progress.
func (h *Host) Stop() { h.session().Interrupt() }

func (h *Host) session() *servedSession {
	if current := h.configured.Load(); current != nil {
		return current
	}
	return h.unconfigured()
}
