package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// ValidateEphemeralResourceConfig validates; it runs checks only if the user opts in.
func (s *Server5) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.ValidateEphemeralResourceConfig(ctx, req)
	}
	ctx, validators := s.host.watchValidators(ctx)
	resp, err := s.inner5.ValidateEphemeralResourceConfig(ctx, req)
	s.provider.routed.Store(true)
	if err == nil && errorOf5(resp.Diagnostics) == nil {
		resp.Diagnostics = append5(resp.Diagnostics, validators.idle(ctx, req.TypeName, settings.Ephemeral))
		resp.Diagnostics = append5(resp.Diagnostics, s.host.validate(ctx, req.TypeName, settings.Ephemeral, (*Encoded)(req.Config), s.configureSelf))
	}
	return resp, err
}

// OpenEphemeralResource opens. The checks run first, since Terraform does not close what it gets
// with an error.
func (s *Server5) OpenEphemeralResource(ctx context.Context, req *tfprotov5.OpenEphemeralResourceRequest) (*tfprotov5.OpenEphemeralResourceResponse, error) {
	defer s.host.activity.Begin()()
	ctx, joined := s.host.enter(ctx)
	if joined {
		return s.inner5.OpenEphemeralResource(ctx, req)
	}
	_, diags := s.host.checkStateless(ctx, req.TypeName, settings.Ephemeral, (*Encoded)(req.Config))
	if hasError(diags) {
		return &tfprotov5.OpenEphemeralResourceResponse{Diagnostics: append5(nil, diags)}, nil
	}
	resp, err := s.inner5.OpenEphemeralResource(ctx, req)
	if err == nil && len(diags) > 0 {
		resp.Diagnostics = append(append5(nil, diags), resp.Diagnostics...)
	}
	return resp, err
}
