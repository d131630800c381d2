package proto5

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
)

// GetMetadata lists the types, and asks for plans of deletes if there are checks.
func (s *Server) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	return serve(ctx, s, req, s.innerMetadata, s.metadata)
}

func (s *Server) metadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.innerMetadata(ctx, req)
	if err == nil && resp != nil && s.host.MayCheck() {
		resp.ServerCapabilities = planningDeletes(resp.ServerCapabilities)
	}
	return resp, err
}

func (s *Server) innerMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.ProviderServer.GetMetadata(ctx, req)
	if err == nil && resp != nil && errorOf(resp.Diagnostics) == nil {
		s.provider.NoteMetadata5(resp)
	}
	return resp, err
}

func (s *Server) askMetadata(ctx context.Context) {
	_, _ = s.innerMetadata(ctx, &tfprotov5.GetMetadataRequest{}) // if this fails, the schemas are asked for
}

// GetProviderSchema returns the schemas, and asks for plans of deletes if there are checks.
func (s *Server) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return serve(ctx, s, req, s.innerSchemas, s.schemas)
}

func (s *Server) schemas(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.innerSchemas(ctx, req)
	if err != nil || resp == nil {
		return resp, err
	}
	describe.AddChecks5(resp, s.host.Described())
	if s.host.AddsSettings() {
		if err := describe.AddSettings5(resp); err != nil {
			resp.Diagnostics = appendTo(resp.Diagnostics, []report.Diagnostic{report.BadSettings(err, nil)})
		}
	}
	if s.host.MayCheck() {
		resp.ServerCapabilities = planningDeletes(resp.ServerCapabilities)
		s.host.NoteSchemasGiven(ctx)
	}
	return resp, nil
}

func (s *Server) innerSchemas(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, req)
	if err == nil && resp != nil && errorOf(resp.Diagnostics) == nil {
		s.provider.NoteSchemas5(resp)
	}
	return resp, err
}

func (s *Server) askSchemas() error {
	ctx, _ := s.host.Enter(context.Background()) // or an inner host would add to its half of a mux
	resp, err := s.innerSchemas(ctx, &tfprotov5.GetProviderSchemaRequest{})
	if err != nil || resp == nil {
		return err
	}
	return errorOf(resp.Diagnostics)
}

// planningDeletes returns a copy, since a mux shares one value among its responses.
func planningDeletes(inner *tfprotov5.ServerCapabilities) *tfprotov5.ServerCapabilities {
	capabilities := *cmp.Or(inner, &tfprotov5.ServerCapabilities{})
	capabilities.PlanDestroy = true
	return &capabilities
}

// Verify returns all that is wrong with the checks by path.
func (s *Server) Verify() error {
	s.provider.KeepReadable()
	resp, err := s.GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{})
	if err == nil {
		err = errorOf(resp.Diagnostics)
	}
	if err != nil {
		return fmt.Errorf("reading the provider's schema: %w", err)
	}
	return s.host.Verify()
}
