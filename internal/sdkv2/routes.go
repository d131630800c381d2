package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Each of these requests goes to an SDK server that has the types which it needs. A request that is not
// here goes to the embedded server, which has them all.

func (s *loweredServer) withType(name string, dataSource bool) *sdk.GRPCProviderServer {
	view := s.view()
	r := s.lowered(name, dataSource)
	switch {
	case r == nil: // the SDK reports that
	case dataSource:
		view.DataSourcesMap = map[string]*sdk.Resource{name: r}
	default:
		view.ResourcesMap = map[string]*sdk.Resource{name: r}
	}
	return sdk.NewGRPCProviderServer(view)
}

func (s *loweredServer) withResource(name string) *sdk.GRPCProviderServer {
	return s.withType(name, false)
}
func (s *loweredServer) withDataSource(name string) *sdk.GRPCProviderServer {
	return s.withType(name, true)
}

func (s *loweredServer) withAll(resources, dataSources map[string]*sdk.Resource) *sdk.GRPCProviderServer {
	view := s.view()
	view.ResourcesMap, view.DataSourcesMap = resources, dataSources
	return sdk.NewGRPCProviderServer(view)
}

func (s *loweredServer) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	return s.withAll(s.provider.LazyTypes()).GetMetadata(ctx, req)
}

func (s *loweredServer) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return s.withAll(s.provider.Types()).GetProviderSchema(ctx, req)
}

func (s *loweredServer) GetResourceIdentitySchemas(ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	return s.withAll(s.provider.LazyTypes()).GetResourceIdentitySchemas(ctx, req)
}

func (s *loweredServer) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return s.withAll(s.provider.Types()).PrepareProviderConfig(ctx, req)
}

// An importer may return resources of other types.
func (s *loweredServer) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return s.withAll(s.provider.LazyTypes()).ImportResourceState(ctx, req)
}

func (s *loweredServer) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return s.withResource(req.TypeName).ValidateResourceTypeConfig(ctx, req)
}

func (s *loweredServer) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return s.withResource(req.TypeName).UpgradeResourceState(ctx, req)
}

func (s *loweredServer) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	return s.withResource(req.TypeName).UpgradeResourceIdentity(ctx, req)
}

func (s *loweredServer) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return s.withResource(req.TypeName).ReadResource(ctx, req)
}

func (s *loweredServer) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return s.withResource(req.TypeName).PlanResourceChange(ctx, req)
}

func (s *loweredServer) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return s.withResource(req.TypeName).ApplyResourceChange(ctx, req)
}

func (s *loweredServer) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	return s.withResource(req.TypeName).GenerateResourceConfig(ctx, req)
}

func (s *loweredServer) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return s.withDataSource(req.TypeName).ValidateDataSourceConfig(ctx, req)
}

func (s *loweredServer) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return s.withDataSource(req.TypeName).ReadDataSource(ctx, req)
}
