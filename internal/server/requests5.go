package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// These requests do not concern checks, but show that Terraform is not idle.

// ImportResourceState passes the request on.
func (s *Server5) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	defer s.host.activity.Begin()()
	return s.inner5.ImportResourceState(ctx, req)
}

// UpgradeResourceIdentity passes the request on.
func (s *Server5) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	defer s.host.activity.Begin()()
	return s.inner5.UpgradeResourceIdentity(ctx, req)
}

// GenerateResourceConfig passes the request on.
func (s *Server5) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	defer s.host.activity.Begin()()
	return s.inner5.GenerateResourceConfig(ctx, req)
}

// CallFunction passes the request on.
func (s *Server5) CallFunction(ctx context.Context, req *tfprotov5.CallFunctionRequest) (*tfprotov5.CallFunctionResponse, error) {
	defer s.host.activity.Begin()()
	return s.inner5.CallFunction(ctx, req)
}

// RenewEphemeralResource passes the request on.
func (s *Server5) RenewEphemeralResource(ctx context.Context, req *tfprotov5.RenewEphemeralResourceRequest) (*tfprotov5.RenewEphemeralResourceResponse, error) {
	defer s.host.activity.Begin()()
	return s.inner5.RenewEphemeralResource(ctx, req)
}

// CloseEphemeralResource passes the request on.
func (s *Server5) CloseEphemeralResource(ctx context.Context, req *tfprotov5.CloseEphemeralResourceRequest) (*tfprotov5.CloseEphemeralResourceResponse, error) {
	defer s.host.activity.Begin()()
	return s.inner5.CloseEphemeralResource(ctx, req)
}
