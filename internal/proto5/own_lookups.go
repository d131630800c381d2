package proto5

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// firstRead is the private data by which the SDK and the Framework know the first read of an object. It
// lets that read complete a partial identity. The Framework wants the value as JSON in base64.
const firstRead = `{".import_before_read":"dHJ1ZQ=="}`

// The Framework's errors have no codes, so these are known by their summaries.
const (
	noIdentityAfterRead = "Missing Resource Identity After Read"
	conversionFailed    = "Value Conversion Error"
)

func (o ownRequests) Identities(ctx context.Context) (map[string]*describe.Schema, error) {
	resp, err := o.inner.GetResourceIdentitySchemas(ctx, &tfprotov5.GetResourceIdentitySchemasRequest{})
	if err != nil || resp == nil {
		return nil, err
	}
	return describe.Identities5(resp), errorOf(resp.Diagnostics)
}

func (o ownRequests) LookUpResource(ctx context.Context, typeName string, state, identity *wire.Encoded) (host.LookUpResponse, error) {
	req := &tfprotov5.ReadResourceRequest{TypeName: typeName, CurrentState: (*tfprotov5.DynamicValue)(state)}
	if identity != nil {
		req.CurrentIdentity = &tfprotov5.ResourceIdentityData{IdentityData: (*tfprotov5.DynamicValue)(identity)}
		req.Private = []byte(firstRead)
	}
	resp, err := o.inner.ReadResource(ctx, req)
	if err != nil {
		return host.LookUpResponse{}, err
	}
	// The read has succeeded, and we have no use for the identity.
	diags := slices.DeleteFunc(resp.Diagnostics, func(d *tfprotov5.Diagnostic) bool { return d != nil && d.Summary == noIdentityAfterRead })
	return lookUpResponse(resp.NewState, resp.Deferred, diags)
}

func (o ownRequests) LookUpDataSource(ctx context.Context, typeName string, config *wire.Encoded) (host.LookUpResponse, error) {
	validated, err := o.inner.ValidateDataSourceConfig(ctx, &tfprotov5.ValidateDataSourceConfigRequest{TypeName: typeName, Config: (*tfprotov5.DynamicValue)(config)})
	if err == nil {
		err = errorOf(validated.Diagnostics)
	}
	if err != nil {
		return host.LookUpResponse{}, err
	}
	resp, err := o.inner.ReadDataSource(ctx, &tfprotov5.ReadDataSourceRequest{TypeName: typeName, Config: (*tfprotov5.DynamicValue)(config)})
	if err != nil {
		return host.LookUpResponse{}, err
	}
	return lookUpResponse(resp.State, resp.Deferred, resp.Diagnostics)
}

func lookUpResponse(state *tfprotov5.DynamicValue, deferred *tfprotov5.Deferred, diags []*tfprotov5.Diagnostic) (host.LookUpResponse, error) {
	if deferred != nil {
		return host.LookUpResponse{}, errDeferred
	}
	resp := host.LookUpResponse{State: (*wire.Encoded)(state), Err: errorOf(diags)}
	for _, d := range diags {
		if d != nil && d.Summary == conversionFailed && d.Attribute != nil {
			resp.Unconverted = append(resp.Unconverted, d.Attribute)
		}
	}
	return resp, nil
}
