package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// stores6 passes on the requests about state stores, which cannot have checks. Protocol 5 has none.
type stores6 struct {
	tfprotov6.StateStoreServer
	host *Host
}

// Stores returns the inner server's state stores, or nil if it has none.
func (s *Server6) Stores() tfprotov6.StateStoreServer {
	if inner, ok := s.inner6.(tfprotov6.StateStoreServer); ok {
		return stores6{inner, s.host}
	}
	return nil
}

// ValidateStateStoreConfig validates, and reports any checks in the schema.
func (s stores6) ValidateStateStoreConfig(ctx context.Context, req *tfprotov6.ValidateStateStoreConfigRequest) (*tfprotov6.ValidateStateStoreConfigResponse, error) {
	ctx, validators := s.host.watchValidators(ctx)
	resp, err := s.StateStoreServer.ValidateStateStoreConfig(ctx, req)
	if err == nil && resp != nil {
		resp.Diagnostics = append6(resp.Diagnostics, validators.unsupported(ctx, req.TypeName))
	}
	return resp, err
}
