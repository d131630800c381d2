package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// PrepareProviderConfig validates the provider block.
func (s *Server) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.PrepareProviderConfig, s.validateBlock)
}

func (s *Server) validateBlock(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	inner := *req
	inner.Config = s.innerBlock(req.Config)
	ctx, validating := s.host.BeginValidate(ctx)
	resp, err := s.ProviderServer.PrepareProviderConfig(ctx, &inner)
	if err != nil {
		return resp, err
	}
	if inner.Config != req.Config {
		resp.PreparedConfig = req.Config // it must have the type that Terraform knows
	}
	diags := s.host.EndValidateBlock(ctx, validating, (*wire.Encoded)(req.Config), errorOf(resp.Diagnostics) != nil)
	resp.Diagnostics = appendTo(resp.Diagnostics, diags)
	return resp, nil
}

// ValidateResourceTypeConfig validates; it runs checks only if the user opts in.
func (s *Server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.ValidateResourceTypeConfig, s.validateResource)
}

func (s *Server) validateResource(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	ctx, validating := s.host.BeginValidate(ctx)
	resp, err := s.ProviderServer.ValidateResourceTypeConfig(ctx, req)
	if err != nil {
		return resp, err
	}
	diags := s.host.EndValidate(ctx, validating, req.TypeName, settings.Resource, (*wire.Encoded)(req.Config), errorOf(resp.Diagnostics) != nil)
	resp.Diagnostics = appendTo(resp.Diagnostics, diags)
	return resp, nil
}

// ValidateDataSourceConfig validates; it runs checks only if the user opts in.
func (s *Server) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.ValidateDataSourceConfig, s.validateDataSource)
}

func (s *Server) validateDataSource(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	ctx, validating := s.host.BeginValidate(ctx)
	resp, err := s.ProviderServer.ValidateDataSourceConfig(ctx, req)
	if err != nil {
		return resp, err
	}
	diags := s.host.EndValidate(ctx, validating, req.TypeName, settings.DataSource, (*wire.Encoded)(req.Config), errorOf(resp.Diagnostics) != nil)
	resp.Diagnostics = appendTo(resp.Diagnostics, diags)
	return resp, nil
}
