package host

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// Inner sends the host's own requests to the inner server. Terraform never sees the responses.
type Inner interface {
	// Configure validates a provider block, and configures the provider with it.
	Configure(ctx context.Context, block *wire.Encoded) error
	// PlanNew plans a resource as if it had no prior state.
	PlanNew(ctx context.Context, typeName string, config, providerMeta *wire.Encoded) PlanResponse
	// HasIdentity reports whether a resource type has an identity, or may have one.
	HasIdentity(ctx context.Context, typeName string) bool
	// Read refreshes a resource's state.
	Read(ctx context.Context, req ReadRequest) ReadResponse
	// Identities returns the schemas of the resources' identities, by type.
	Identities(ctx context.Context) (map[string]*describe.Schema, error)
	// LookUpResource reads a made-up state. identity may be nil.
	LookUpResource(ctx context.Context, typeName string, state, identity *wire.Encoded) (LookUpResponse, error)
	// LookUpDataSource validates a made-up configuration, and reads it.
	LookUpDataSource(ctx context.Context, typeName string, config *wire.Encoded) (LookUpResponse, error)
}

// LookUpResponse is what a Read has made of a made-up state or configuration. A failure before or around
// the Read is not in it, since the kind's NotFound must not see that.
type LookUpResponse struct {
	State *wire.Encoded
	// Err has the read's error diagnostics.
	Err error
	// Unconverted are the attributes that the Framework could not put into the Read's model.
	Unconverted []*tftypes.AttributePath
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
