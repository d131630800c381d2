package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// ValidateEphemeralResourceConfig validates; it runs checks only if the user opts in.
func (s *Server) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.ValidateEphemeralResourceConfig, s.validateEphemeral)
}

func (s *Server) validateEphemeral(ctx context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	ctx, validating := s.host.BeginValidate(ctx)
	resp, err := s.ProviderServer.ValidateEphemeralResourceConfig(ctx, req)
	if err != nil {
		return resp, err
	}
	diags := s.host.EndValidate(ctx, validating, req.TypeName, settings.Ephemeral, (*wire.Encoded)(req.Config), errorOf(resp.Diagnostics) != nil)
	resp.Diagnostics = appendTo(resp.Diagnostics, diags)
	return resp, nil
}

// OpenEphemeralResource opens. The checks run first, since Terraform does not close what it gets
// with an error.
func (s *Server) OpenEphemeralResource(ctx context.Context, req *tfprotov5.OpenEphemeralResourceRequest) (*tfprotov5.OpenEphemeralResourceResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.OpenEphemeralResource, s.openEphemeral)
}

func (s *Server) openEphemeral(ctx context.Context, req *tfprotov5.OpenEphemeralResourceRequest) (*tfprotov5.OpenEphemeralResourceResponse, error) {
	checked, diags := s.host.CheckStateless(ctx, req.TypeName, settings.Ephemeral, (*wire.Encoded)(req.Config))
	if report.HasError(diags) {
		return &tfprotov5.OpenEphemeralResourceResponse{Diagnostics: appendTo(nil, diags)}, nil
	}
	resp, err := s.ProviderServer.OpenEphemeralResource(ctx, req)
	if err == nil && resp.Deferred == nil {
		diags = append(diags, s.host.EndStateless(checked, (*wire.Encoded)(req.Config), errorOf(resp.Diagnostics) != nil)...)
	}
	if err == nil && len(diags) > 0 {
		resp.Diagnostics = append(appendTo(nil, diags), resp.Diagnostics...)
	}
	return resp, err
}
