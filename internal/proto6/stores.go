package proto6

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
)

// stores passes on the requests about state stores, which cannot have checks. Protocol 5 has none.
type stores struct {
	tfprotov6.StateStoreServer
	host *host.Host
}

// Stores returns the inner server's state stores, or nil if it has none.
func (s *Server) Stores() tfprotov6.StateStoreServer {
	if inner, ok := s.ProviderServer.(tfprotov6.StateStoreServer); ok {
		return stores{inner, s.host}
	}
	return nil
}

// ValidateStateStoreConfig validates, and reports any checks in the schema.
func (s stores) ValidateStateStoreConfig(ctx context.Context, req *tfprotov6.ValidateStateStoreConfigRequest) (*tfprotov6.ValidateStateStoreConfigResponse, error) {
	ctx, validating := s.host.BeginValidate(ctx)
	resp, err := s.StateStoreServer.ValidateStateStoreConfig(ctx, req)
	if err == nil && resp != nil {
		resp.Diagnostics = appendTo(resp.Diagnostics, validating.Unsupported(ctx, req.TypeName))
	}
	return resp, err
}
