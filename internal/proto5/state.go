package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// UpgradeResourceState sees every stored state.
func (s *Server) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.UpgradeResourceState, s.upgrade)
}

func (s *Server) upgrade(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	resp, err := s.ProviderServer.UpgradeResourceState(ctx, req)
	if err == nil {
		s.host.StateUpgraded(ctx, req.TypeName, (*wire.Encoded)(resp.UpgradedState))
	}
	return resp, err
}

// MoveResourceState sees a state that comes from another type.
func (s *Server) MoveResourceState(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.MoveResourceState, s.move)
}

func (s *Server) move(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	resp, err := s.ProviderServer.MoveResourceState(ctx, req)
	if err == nil && errorOf(resp.Diagnostics) == nil {
		s.host.StateMoved(ctx, req.TargetTypeName, (*wire.Encoded)(resp.TargetState))
	}
	return resp, err
}
