package host

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// Inner sends the host's own requests to the inner server. Terraform never sees the responses.
type Inner interface {
	// Configure validates a provider block, and configures the provider with it.
	Configure(ctx context.Context, block *wire.Encoded) error
	// PlanNew plans a resource as if it had no prior state.
	PlanNew(ctx context.Context, typeName string, config, providerMeta *wire.Encoded) PlanResponse
	// Read refreshes a resource's state.
	Read(ctx context.Context, req ReadRequest) ReadResponse
	// Import imports an id and reads the result.
	Import(ctx context.Context, typeName, id string) (found bool, err error)
}

// ReadRequest asks for the fresh state of a resource. Identity and ProviderMeta may be nil.
type ReadRequest struct {
	Type                          string
	State, Identity, ProviderMeta *wire.Encoded
	Private                       []byte
}

// ReadResponse is what the inner server has read. State is null if the object is gone.
type ReadResponse struct {
	State, Identity *wire.Encoded
	Private         []byte
	Err             error
}
