package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// ReadResource sees refreshed and imported states.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.ReadResource, s.read)
}

func (s *Server) read(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	reading := s.host.BeginRead(ctx, req.TypeName, (*wire.Encoded)(req.CurrentState))
	resp, err := s.ProviderServer.ReadResource(ctx, req)
	diags := s.host.EndRead(ctx, reading, readResponse(resp, err))
	if err == nil {
		resp.Diagnostics = appendTo(resp.Diagnostics, diags)
	}
	return resp, err
}

var errDeferred = words.Errorf("the provider deferred the request")

func readResponse(resp *tfprotov5.ReadResourceResponse, err error) host.ReadResponse {
	switch {
	case err != nil:
		return host.ReadResponse{Err: err}
	case resp.Deferred != nil:
		return host.ReadResponse{Err: errDeferred}
	}
	return host.ReadResponse{
		State: (*wire.Encoded)(resp.NewState), Identity: identityOf(resp.NewIdentity), Private: resp.Private, Err: errorOf(resp.Diagnostics),
	}
}

func identityOf(identity *tfprotov5.ResourceIdentityData) *wire.Encoded {
	if identity == nil {
		return nil
	}
	return (*wire.Encoded)(identity.IdentityData)
}

// ReadDataSource reads; the data source's checks run first.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return serve(ctx, s, req, s.ProviderServer.ReadDataSource, s.readDataSource)
}

func (s *Server) readDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	ctx, diags := s.host.CheckStateless(ctx, req.TypeName, settings.DataSource, (*wire.Encoded)(req.Config))
	if report.HasError(diags) {
		return &tfprotov5.ReadDataSourceResponse{Diagnostics: appendTo(nil, diags)}, nil
	}
	resp, err := s.ProviderServer.ReadDataSource(ctx, req)
	if err == nil && resp.Deferred == nil {
		diags = append(diags, s.host.EndStateless(ctx, (*wire.Encoded)(req.Config), errorOf(resp.Diagnostics) != nil)...)
	}
	if err == nil && len(diags) > 0 {
		resp.Diagnostics = append(appendTo(nil, diags), resp.Diagnostics...)
	}
	return resp, err
}
