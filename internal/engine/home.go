package engine

import (
	"context"
	"os"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/run"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
)

// The reasons for a provider to run no checks.
const (
	IdleUnconfigured = "the provider is not configured"
	IdleUnknown      = "the provider block has a value that is not known until apply"
	IdleDeferred     = "the provider is deferred"
)

// Own returns a provider's own settings. d is its block, or nil if that is not
// known.
type Own func(d *sdk.ResourceData) (settings.Settings, error)

// Resolve returns the settings in force. They are usable even with an error.
func (own Own) Resolve(d *sdk.ResourceData) (settings.Settings, error) {
	s, ownErr := own(d)
	s, err := settings.Resolve(s)
	if s.Mode == settings.Off && os.Getenv(settings.EnvMode) != "" {
		return s, nil
	}
	return s, outcome.Join(ownErr, err)
}

// Home is what the checks of a provider know when the wrapped server is not
// there: its settings, and whether it has a client. A nil Home has the
// environment's settings. Nothing tells a Home of an apply, so it keeps no
// answers and no names.
type Home struct {
	own Own

	mu       sync.Mutex
	settings settings.Settings
	err      error
	idle     string
}

// NewHome returns the home of p, and wraps p's configure functions to keep it
// informed. entered is called before each of them.
func NewHome(p *sdk.Provider, own Own, entered func()) *Home {
	h := &Home{own: own}
	h.settings, h.err = own.Resolve(nil)
	enter := func(d *sdk.ResourceData) {
		entered()
		h.configure(d)
	}
	//nolint:staticcheck // deprecated, but providers use it
	if f := p.ConfigureFunc; f != nil {
		h.idle = IdleUnconfigured
		p.ConfigureFunc = func(d *sdk.ResourceData) (any, error) {
			enter(d)
			return f(d)
		}
	}
	if f := p.ConfigureContextFunc; f != nil {
		h.idle = IdleUnconfigured
		p.ConfigureContextFunc = func(ctx context.Context, d *sdk.ResourceData) (any, diag.Diagnostics) {
			enter(d)
			return f(ctx, d)
		}
	}
	if f := p.ConfigureProvider; f != nil {
		h.idle = IdleUnconfigured
		p.ConfigureProvider = func(ctx context.Context, req sdk.ConfigureProviderRequest, resp *sdk.ConfigureProviderResponse) {
			enter(req.ResourceData)
			if f(ctx, req, resp); resp.Deferred != nil {
				h.mu.Lock()
				defer h.mu.Unlock()
				h.idle = IdleDeferred
			}
		}
	}
	return h
}

func (h *Home) configure(d *sdk.ResourceData) {
	idle := ""
	if config := d.GetRawConfig(); !config.IsNull() && !config.IsWhollyKnown() {
		idle, d = IdleUnknown, nil
	}
	s, err := h.own.Resolve(d)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.settings, h.err, h.idle = s, err, idle
}

func (h *Home) call(typeName string, meta any) (*Call, error) {
	if h == nil {
		s, err := settings.Resolve(settings.Settings{})
		return &Call{Session: run.NewSession(s), Type: typeName}, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	call := &Call{Session: run.NewSession(h.settings), Type: typeName, Idle: h.idle}
	if h.idle == IdleUnconfigured && meta != nil { // given by SetMeta
		call.Idle = ""
	}
	return call, h.err
}
