package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// These requests do not concern checks, but show that Terraform is not idle.

// ImportResourceState passes the request on.
func (s *Server) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	defer s.host.Activity.Begin()()
	return s.ProviderServer.ImportResourceState(ctx, req)
}

// UpgradeResourceIdentity passes the request on.
func (s *Server) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	defer s.host.Activity.Begin()()
	return s.ProviderServer.UpgradeResourceIdentity(ctx, req)
}

// GenerateResourceConfig passes the request on.
func (s *Server) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	defer s.host.Activity.Begin()()
	return s.ProviderServer.GenerateResourceConfig(ctx, req)
}

// CallFunction passes the request on.
func (s *Server) CallFunction(ctx context.Context, req *tfprotov5.CallFunctionRequest) (*tfprotov5.CallFunctionResponse, error) {
	defer s.host.Activity.Begin()()
	return s.ProviderServer.CallFunction(ctx, req)
}

// RenewEphemeralResource passes the request on.
func (s *Server) RenewEphemeralResource(ctx context.Context, req *tfprotov5.RenewEphemeralResourceRequest) (*tfprotov5.RenewEphemeralResourceResponse, error) {
	defer s.host.Activity.Begin()()
	return s.ProviderServer.RenewEphemeralResource(ctx, req)
}

// CloseEphemeralResource passes the request on.
func (s *Server) CloseEphemeralResource(ctx context.Context, req *tfprotov5.CloseEphemeralResourceRequest) (*tfprotov5.CloseEphemeralResourceResponse, error) {
	defer s.host.Activity.Begin()()
	return s.ProviderServer.CloseEphemeralResource(ctx, req)
}
