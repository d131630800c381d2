package acctest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// core6 relays each call of protocol 6 that can return a warning.
type core6 struct {
	tfprotov6.ProviderServer
	e *expectation
}

func (s core6) GetMetadata(ctx context.Context, req *tfprotov6.GetMetadataRequest) (*tfprotov6.GetMetadataResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.GetMetadata, req)
}

func (s core6) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.GetProviderSchema, req)
}

func (s core6) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.GetResourceIdentitySchemas, req)
}

func (s core6) ValidateProviderConfig(ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ValidateProviderConfig, req)
}

func (s core6) ConfigureProvider(ctx context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ConfigureProvider, req)
}

func (s core6) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ValidateResourceConfig, req)
}

func (s core6) UpgradeResourceState(ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.UpgradeResourceState, req)
}

func (s core6) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ReadResource, req)
}

func (s core6) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.PlanResourceChange, req)
}

func (s core6) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ApplyResourceChange, req)
}

func (s core6) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ImportResourceState, req)
}

func (s core6) MoveResourceState(ctx context.Context, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.MoveResourceStateResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.MoveResourceState, req)
}

func (s core6) UpgradeResourceIdentity(ctx context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.UpgradeResourceIdentity, req)
}

func (s core6) GenerateResourceConfig(ctx context.Context, req *tfprotov6.GenerateResourceConfigRequest) (*tfprotov6.GenerateResourceConfigResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.GenerateResourceConfig, req)
}

func (s core6) ValidateDataResourceConfig(ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ValidateDataResourceConfig, req)
}

func (s core6) ReadDataSource(ctx context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ReadDataSource, req)
}

func (s core6) GetFunctions(ctx context.Context, req *tfprotov6.GetFunctionsRequest) (*tfprotov6.GetFunctionsResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.GetFunctions, req)
}

func (s core6) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov6.ValidateEphemeralResourceConfigRequest) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ValidateEphemeralResourceConfig, req)
}

func (s core6) OpenEphemeralResource(ctx context.Context, req *tfprotov6.OpenEphemeralResourceRequest) (*tfprotov6.OpenEphemeralResourceResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.OpenEphemeralResource, req)
}

func (s core6) RenewEphemeralResource(ctx context.Context, req *tfprotov6.RenewEphemeralResourceRequest) (*tfprotov6.RenewEphemeralResourceResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.RenewEphemeralResource, req)
}

func (s core6) CloseEphemeralResource(ctx context.Context, req *tfprotov6.CloseEphemeralResourceRequest) (*tfprotov6.CloseEphemeralResourceResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.CloseEphemeralResource, req)
}
