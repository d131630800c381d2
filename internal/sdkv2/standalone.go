package sdkv2

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
)

// Standalone holds what checks need when no host serves the provider: its settings, and whether it has
// a client. A nil Standalone takes its settings from the environment.
type Standalone struct {
	own Settings

	mu         sync.Mutex
	resolved   settings.Settings
	err        error
	skipReason string
}

// NewStandalone returns the Standalone of p. It wraps p's configure functions, to learn when they run.
// entered is called before each of them.
func NewStandalone(p *sdk.Provider, own Settings, entered func()) *Standalone {
	s := &Standalone{own: own}
	s.resolved, s.err = settings.Resolve(own.Values)
	enter := func(d *sdk.ResourceData) {
		entered()
		s.configure(d)
	}
	if f := p.ConfigureFunc; f != nil {
		s.skipReason = call.SkipUnconfigured
		p.ConfigureFunc = func(d *sdk.ResourceData) (any, error) {
			enter(d)
			return f(d)
		}
	}
	if f := p.ConfigureContextFunc; f != nil {
		s.skipReason = call.SkipUnconfigured
		p.ConfigureContextFunc = func(ctx context.Context, d *sdk.ResourceData) (any, diag.Diagnostics) {
			enter(d)
			return f(ctx, d)
		}
	}
	if f := p.ConfigureProvider; f != nil {
		s.skipReason = call.SkipUnconfigured
		p.ConfigureProvider = func(ctx context.Context, req sdk.ConfigureProviderRequest, resp *sdk.ConfigureProviderResponse) {
			enter(req.ResourceData)
			reportDeferral(f)(ctx, req, resp)
			if resp.Deferred != nil {
				s.mu.Lock()
				defer s.mu.Unlock()
				s.skipReason = call.SkipDeferred
			}
		}
	}
	return s
}

type configureFunc = func(context.Context, sdk.ConfigureProviderRequest, *sdk.ConfigureProviderResponse)

// reportDeferral tells the host, if there is one, when f defers the provider. The SDK
// has no accessor for that.
func reportDeferral(f configureFunc) configureFunc {
	return func(ctx context.Context, req sdk.ConfigureProviderRequest, resp *sdk.ConfigureProviderResponse) {
		f(ctx, req, resp)
		if resp.Deferred != nil && call.Of(ctx) != nil {
			call.Of(ctx).Defer()
		}
	}
}

func (s *Standalone) configure(d *sdk.ResourceData) {
	own, skipReason := s.own.Values, ""
	var err error
	if config := d.GetRawConfig(); !config.IsNull() && !config.IsWhollyKnown() {
		skipReason = call.SkipUnknown
	} else if s.own.Bind != nil {
		err = host.GuardBind(context.Background(), func() error { return s.own.Bind(d, &own) })
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.resolved, s.err = settings.ResolveBound(own, settings.Settings{}, err)
	s.skipReason = skipReason
}

func (s *Standalone) call(typeName string, dataSource bool, meta any) (*call.Call, error) {
	if s == nil {
		resolved, err := settings.Resolve(settings.Settings{})
		return call.Standalone(resolved, typeName, dataSource, ""), err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	skipReason := s.skipReason
	if skipReason == call.SkipUnconfigured && meta != nil { // given by SetMeta
		skipReason = ""
	}
	return call.Standalone(s.resolved, typeName, dataSource, skipReason), s.err
}
