package schema

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Each request goes to an SDK server that has the types which it needs.

func (s *liveServer) withResource(name string) *sdk.GRPCProviderServer {
	view := s.view()
	view.ResourcesMap = s.resource(name).alone
	return sdk.NewGRPCProviderServer(view)
}

func (s *liveServer) withDataSource(name string) *sdk.GRPCProviderServer {
	view := s.view()
	view.DataSourcesMap = s.dataSource(name).alone
	return sdk.NewGRPCProviderServer(view)
}

func (s *liveServer) withAll(lower func(string, *Resource) *sdk.Resource) *sdk.GRPCProviderServer {
	view := s.view()
	view.ResourcesMap = lowerTypes(s.provider.ResourcesMap, lower)
	view.DataSourcesMap = lowerTypes(s.provider.DataSourcesMap, lower)
	return sdk.NewGRPCProviderServer(view)
}

func (s *liveServer) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	return s.withAll(lowerOnDemand).GetMetadata(ctx, req)
}

func (s *liveServer) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return s.withAll(lowerInTurn()).GetProviderSchema(ctx, req)
}

func (s *liveServer) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	return s.withAll(lowerOnDemand).GetResourceIdentitySchemas(ctx, req)
}

func (s *liveServer) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return s.withAll(lowerAtOnce).PrepareProviderConfig(ctx, req)
}

// An importer may return resources of other types.
func (s *liveServer) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return s.withAll(lowerOnDemand).ImportResourceState(ctx, req)
}

func (s *liveServer) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return s.withResource(req.TypeName).ValidateResourceTypeConfig(ctx, req)
}

func (s *liveServer) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return s.withResource(req.TypeName).UpgradeResourceState(ctx, req)
}

func (s *liveServer) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	return s.withResource(req.TypeName).UpgradeResourceIdentity(ctx, req)
}

func (s *liveServer) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return s.withResource(req.TypeName).ReadResource(ctx, req)
}

func (s *liveServer) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return s.withResource(req.TypeName).PlanResourceChange(ctx, req)
}

func (s *liveServer) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return s.withResource(req.TypeName).ApplyResourceChange(ctx, req)
}

func (s *liveServer) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	return s.withResource(req.TypeName).GenerateResourceConfig(ctx, req)
}

func (s *liveServer) MoveResourceState(ctx context.Context, req *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	return s.withAll(lowerOnDemand).MoveResourceState(ctx, req)
}

func (s *liveServer) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return s.withDataSource(req.TypeName).ValidateDataSourceConfig(ctx, req)
}

func (s *liveServer) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return s.withDataSource(req.TypeName).ReadDataSource(ctx, req)
}
