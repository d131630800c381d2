package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
)

// lists passes on the requests about list resources, which cannot have checks.
type lists struct {
	tfprotov5.ListResourceServer
	host *host.Host
}

// Lists returns the inner server's list resources, or nil if it has none.
func (s *Server) Lists() tfprotov5.ListResourceServer {
	if inner, ok := s.ProviderServer.(tfprotov5.ListResourceServer); ok {
		return lists{inner, s.host}
	}
	return nil
}

// ValidateListResourceConfig validates, and reports any checks in the schema.
func (s lists) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	ctx, validating := s.host.BeginValidate(ctx)
	resp, err := s.ListResourceServer.ValidateListResourceConfig(ctx, req)
	if err == nil && resp != nil {
		resp.Diagnostics = appendTo(resp.Diagnostics, validating.Unsupported(ctx, req.TypeName))
	}
	return resp, err
}
