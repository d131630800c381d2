package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// lists5 passes on the requests about list resources, which cannot have checks.
type lists5 struct {
	tfprotov5.ListResourceServer
	host *Host
}

// Lists returns the inner server's list resources, or nil if it has none.
func (s *Server5) Lists() tfprotov5.ListResourceServer {
	if inner, ok := s.inner5.(tfprotov5.ListResourceServer); ok {
		return lists5{inner, s.host}
	}
	return nil
}

// ValidateListResourceConfig validates, and reports any checks in the schema.
func (s lists5) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	ctx, validators := s.host.watchValidators(ctx)
	resp, err := s.ListResourceServer.ValidateListResourceConfig(ctx, req)
	if err == nil && resp != nil {
		resp.Diagnostics = append5(resp.Diagnostics, validators.unsupported(ctx, req.TypeName))
	}
	return resp, err
}
