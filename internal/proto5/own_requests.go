package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// ownRequests is the host.Inner of a server.
type ownRequests struct{ inner tfprotov5.ProviderServer }

func (o ownRequests) Configure(ctx context.Context, block *wire.Encoded) error {
	config := (*tfprotov5.DynamicValue)(block)
	validated, err := o.inner.PrepareProviderConfig(ctx, &tfprotov5.PrepareProviderConfigRequest{Config: config})
	if err == nil {
		err = errorOf(validated.Diagnostics)
	}
	if err != nil {
		return err
	}
	configured, err := o.inner.ConfigureProvider(ctx, &tfprotov5.ConfigureProviderRequest{Config: config})
	if err != nil {
		return err
	}
	return errorOf(configured.Diagnostics)
}

func (o ownRequests) PlanNew(ctx context.Context, typeName string, config, providerMeta *wire.Encoded) host.PlanResponse {
	return planResponse(o.inner.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{
		TypeName:         typeName,
		Config:           (*tfprotov5.DynamicValue)(config),
		PriorState:       (*tfprotov5.DynamicValue)(wire.Null),
		ProposedNewState: (*tfprotov5.DynamicValue)(config),
		ProviderMeta:     (*tfprotov5.DynamicValue)(providerMeta),
	}))
}

func (o ownRequests) Read(ctx context.Context, r host.ReadRequest) host.ReadResponse {
	req := &tfprotov5.ReadResourceRequest{
		TypeName:     r.Type,
		CurrentState: (*tfprotov5.DynamicValue)(r.State),
		Private:      r.Private,
		ProviderMeta: (*tfprotov5.DynamicValue)(r.ProviderMeta),
	}
	if !r.Identity.IsNull() {
		req.CurrentIdentity = &tfprotov5.ResourceIdentityData{IdentityData: (*tfprotov5.DynamicValue)(r.Identity)}
	}
	return readResponse(o.inner.ReadResource(ctx, req))
}

func (o ownRequests) HasIdentity(ctx context.Context, typeName string) bool {
	resp, err := o.inner.GetResourceIdentitySchemas(ctx, &tfprotov5.GetResourceIdentitySchemasRequest{})
	return err != nil || errorOf(resp.Diagnostics) != nil || resp.IdentitySchemas[typeName] != nil
}
