package acctest

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

//go:generate go run ../tools/genproto6 listen5.go

// core5 relays each call of protocol 5 that can return a warning.
type core5 struct {
	tfprotov5.ProviderServer
	e *expectation
}

func (s core5) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.GetMetadata, req)
}

func (s core5) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.GetProviderSchema, req)
}

func (s core5) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.GetResourceIdentitySchemas, req)
}

func (s core5) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.PrepareProviderConfig, req)
}

func (s core5) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ConfigureProvider, req)
}

func (s core5) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ValidateResourceTypeConfig, req)
}

func (s core5) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.UpgradeResourceState, req)
}

func (s core5) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ReadResource, req)
}

func (s core5) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.PlanResourceChange, req)
}

func (s core5) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ApplyResourceChange, req)
}

func (s core5) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ImportResourceState, req)
}

func (s core5) MoveResourceState(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.MoveResourceState, req)
}

func (s core5) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.UpgradeResourceIdentity, req)
}

func (s core5) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.GenerateResourceConfig, req)
}

func (s core5) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ValidateDataSourceConfig, req)
}

func (s core5) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ReadDataSource, req)
}

func (s core5) GetFunctions(ctx context.Context, req *tfprotov5.GetFunctionsRequest) (*tfprotov5.GetFunctionsResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.GetFunctions, req)
}

func (s core5) ValidateEphemeralResourceConfig(ctx context.Context, req *tfprotov5.ValidateEphemeralResourceConfigRequest) (*tfprotov5.ValidateEphemeralResourceConfigResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.ValidateEphemeralResourceConfig, req)
}

func (s core5) OpenEphemeralResource(ctx context.Context, req *tfprotov5.OpenEphemeralResourceRequest) (*tfprotov5.OpenEphemeralResourceResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.OpenEphemeralResource, req)
}

func (s core5) RenewEphemeralResource(ctx context.Context, req *tfprotov5.RenewEphemeralResourceRequest) (*tfprotov5.RenewEphemeralResourceResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.RenewEphemeralResource, req)
}

func (s core5) CloseEphemeralResource(ctx context.Context, req *tfprotov5.CloseEphemeralResourceRequest) (*tfprotov5.CloseEphemeralResourceResponse, error) {
	return relay(ctx, s.e, s.ProviderServer.CloseEphemeralResource, req)
}

type lists5 struct {
	next tfprotov5.ListResourceServer
	e    *expectation
}

func (s lists5) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	return relay(ctx, s.e, s.next.ValidateListResourceConfig, req)
}

func (s lists5) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	stream, err := s.next.ListResource(ctx, req)
	if stream == nil {
		return nil, err
	}
	tapped := *stream
	tapped.Results = tap(stream.Results, func(item tfprotov5.ListResourceResult) { s.e.record(item) })
	return &tapped, err
}

type actions5 struct {
	next tfprotov5.ActionServer
	e    *expectation
}

func (s actions5) ValidateActionConfig(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	return relay(ctx, s.e, s.next.ValidateActionConfig, req)
}

func (s actions5) PlanAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	return relay(ctx, s.e, s.next.PlanAction, req)
}

func (s actions5) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	stream, err := s.next.InvokeAction(ctx, req)
	if stream == nil {
		return nil, err
	}
	tapped := *stream
	tapped.Events = tap(stream.Events, func(item tfprotov5.InvokeActionEvent) { s.e.record(item.Type) })
	return &tapped, err
}
