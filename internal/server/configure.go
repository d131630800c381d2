package server

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/engine"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/run"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// ConfigureProvider starts a new session, configures the provider, and checks
// its block.
func (s *Server) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	next, settingsErr := s.newSession(ctx, req.Config)
	if settingsErr != nil && s.target.MayCheck() {
		return &tfprotov5.ConfigureProviderResponse{Diagnostics: toProto(report.BadSettings(settingsErr))}, nil
	}
	resp, findings, err := s.configure(ctx, next, req)
	if err != nil {
		return resp, err
	}
	s.configured.Store(next)
	resp.Diagnostics = append(resp.Diagnostics, toProto(append(findings, s.idleSkips(next.Settings)...)...)...)
	return resp, nil
}

// newSession returns the session for a provider block. It is usable even with
// an error, which is about the settings.
func (s *Server) newSession(ctx context.Context, encoded *tfprotov5.DynamicValue) (*session, error) {
	m := sdk.InternalMap(s.target.Schema())
	block := m.CoreConfigSchema()
	config := decode(encoded, block.ImpliedType())
	next := &session{}
	var data *sdk.ResourceData
	if !config.IsWhollyKnown() {
		next.idle = engine.IdleUnknown
	} else if s.target.Binds() && !config.IsNull() {
		// The SDK reports what goes wrong here when it does the same.
		if diff, err := m.Diff(ctx, nil, terraform.NewResourceConfigShimmed(config, block), nil, nil, true); err == nil {
			if diff == nil {
				diff = terraform.NewInstanceDiff()
			}
			diff.RawConfig = config
			data, _ = m.Data(nil, diff)
		}
	}
	resolved, err := engine.Own(s.target.Settings).Resolve(data)
	next.Session = run.NewSession(resolved)
	// Only checks need them, and a DefaultFunc may run a credential helper.
	next.secrets = sync.OnceValue(func() secret.Set { return reify.Secrets(value.ShapeOf(m), config) })
	return next, err
}

// configure returns the SDK's response, and apart from it the findings in the
// provider block.
func (s *Server) configure(ctx context.Context, next *session, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, diag.Diagnostics, error) {
	call := s.call(next, settings.ProviderType)
	resp, err := s.protocol.ConfigureProvider(call.Attach(ctx), req)
	switch {
	case err != nil || HasError(resp.Diagnostics):
		next.idle = engine.IdleUnconfigured
	case req.ClientCapabilities != nil && req.ClientCapabilities.DeferralAllowed && s.deferred(ctx):
		next.idle = engine.IdleDeferred
	}
	return resp, call.Diagnostics(), err
}

// deferred reports whether the provider has deferred its resources. The SDK has
// no accessor for that, but then answers a read before it decodes the state. An
// empty state does not decode, so the provider's own code never runs.
func (s *Server) deferred(ctx context.Context) bool {
	resp, err := s.protocol.ReadResource(ctx, &tfprotov5.ReadResourceRequest{
		TypeName: s.target.AnyResource(), CurrentState: &tfprotov5.DynamicValue{},
	})
	return err == nil && resp.Deferred != nil
}

// idleSkips warns of entries that name a type of this provider, but none of
// its checks.
func (s *Server) idleSkips(resolved settings.Settings) diag.Diagnostics {
	var diags diag.Diagnostics
	for _, entry := range resolved.Skip {
		typeName, _, _ := strings.Cut(entry, ".")
		var names []string
		ours, hidden := false, false
		for _, t := range []Type{s.target.Resource(typeName), s.target.DataSource(typeName)} {
			ours, hidden = ours || t.Resource != nil, hidden || t.Hidden
			if t.Program != nil {
				names = append(names, t.Program.Names...)
			}
		}
		covers := func(name string) bool { return settings.Covers(entry, typeName+"."+name) }
		if ours && !hidden && !slices.ContainsFunc(names, covers) {
			slices.Sort(names)
			diags = append(diags, report.NothingToSkip(entry, typeName, slices.Compact(names)))
		}
	}
	return diags
}

func (t Type) valueType() cty.Type { return t.CoreConfigSchema().ImpliedType() }
