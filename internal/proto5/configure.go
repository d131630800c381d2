package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// ConfigureProvider starts a new session, configures the provider, and checks its block.
func (s *Server) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.ConfigureProvider, s.configure)
}

func (s *Server) configure(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	inner := *req
	inner.Config = s.innerBlock(req.Config)
	innerCtx, configuring := s.host.BeginConfigure(ctx, (*wire.Encoded)(req.Config), req.TerraformVersion)
	resp, err := s.ProviderServer.ConfigureProvider(innerCtx, &inner)
	if err != nil {
		s.host.EndConfigure(ctx, configuring, err)
		return resp, err
	}
	resp.Diagnostics = appendTo(resp.Diagnostics, s.host.EndConfigure(ctx, configuring, errorOf(resp.Diagnostics)))
	return resp, nil
}

func (s *Server) innerBlock(block *tfprotov5.DynamicValue) *tfprotov5.DynamicValue {
	return (*tfprotov5.DynamicValue)(s.host.InnerBlock((*wire.Encoded)(block)))
}

// StopProvider ends the waiting of all checks, then stops the inner server.
func (s *Server) StopProvider(ctx context.Context, req *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.StopProvider, s.stop)
}

func (s *Server) stop(ctx context.Context, req *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	s.host.Stop()
	return s.ProviderServer.StopProvider(ctx, req)
}
