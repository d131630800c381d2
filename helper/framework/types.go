package framework

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// This file lists a provider's types. The Framework has other request types for each class.

// typeReader builds a type's schema. That comes in a Config, since its own interface is internal to
// the Framework. WithChecks is nil if the type lacks the method. The Framework itself reports what
// is wrong with a schema.
type typeReader func(context.Context) (tfsdk.Config, WithChecks)

// listers return the types of a class by name.
var listers = map[settings.Class]func(context.Context, provider.Provider) map[string]typeReader{
	settings.Resource:   resources,
	settings.DataSource: dataSources,
	settings.Ephemeral:  ephemeralResources,
	settings.Action:     actions,
	settings.Provider:   providerBlock,
}

func typeNameOf(ctx context.Context, p provider.Provider) string {
	var resp provider.MetadataResponse
	p.Metadata(ctx, provider.MetadataRequest{}, &resp)
	return resp.TypeName
}

func providerBlock(_ context.Context, p provider.Provider) map[string]typeReader {
	return map[string]typeReader{settings.ProviderType: func(ctx context.Context) (tfsdk.Config, WithChecks) {
		var resp provider.SchemaResponse
		p.Schema(ctx, provider.SchemaRequest{}, &resp)
		withChecks, _ := p.(WithChecks)
		return tfsdk.Config{Schema: resp.Schema}, withChecks
	}}
}

func resources(ctx context.Context, p provider.Provider) map[string]typeReader {
	all, prefix := map[string]typeReader{}, typeNameOf(ctx, p)
	for _, build := range p.Resources(ctx) {
		var metadata resource.MetadataResponse
		build().Metadata(ctx, resource.MetadataRequest{ProviderTypeName: prefix}, &metadata)
		all[metadata.TypeName] = func(ctx context.Context) (tfsdk.Config, WithChecks) {
			t, resp := build(), resource.SchemaResponse{}
			t.Schema(ctx, resource.SchemaRequest{}, &resp)
			withChecks, _ := t.(WithChecks)
			return tfsdk.Config{Schema: resp.Schema}, withChecks
		}
	}
	return all
}

func dataSources(ctx context.Context, p provider.Provider) map[string]typeReader {
	all, prefix := map[string]typeReader{}, typeNameOf(ctx, p)
	for _, build := range p.DataSources(ctx) {
		var metadata datasource.MetadataResponse
		build().Metadata(ctx, datasource.MetadataRequest{ProviderTypeName: prefix}, &metadata)
		all[metadata.TypeName] = func(ctx context.Context) (tfsdk.Config, WithChecks) {
			t, resp := build(), datasource.SchemaResponse{}
			t.Schema(ctx, datasource.SchemaRequest{}, &resp)
			withChecks, _ := t.(WithChecks)
			return tfsdk.Config{Schema: resp.Schema}, withChecks
		}
	}
	return all
}

func ephemeralResources(ctx context.Context, p provider.Provider) map[string]typeReader {
	with, ok := p.(provider.ProviderWithEphemeralResources)
	if !ok {
		return nil
	}
	all, prefix := map[string]typeReader{}, typeNameOf(ctx, p)
	for _, build := range with.EphemeralResources(ctx) {
		var metadata ephemeral.MetadataResponse
		build().Metadata(ctx, ephemeral.MetadataRequest{ProviderTypeName: prefix}, &metadata)
		all[metadata.TypeName] = func(ctx context.Context) (tfsdk.Config, WithChecks) {
			t, resp := build(), ephemeral.SchemaResponse{}
			t.Schema(ctx, ephemeral.SchemaRequest{}, &resp)
			withChecks, _ := t.(WithChecks)
			return tfsdk.Config{Schema: resp.Schema}, withChecks
		}
	}
	return all
}

func actions(ctx context.Context, p provider.Provider) map[string]typeReader {
	with, ok := p.(provider.ProviderWithActions)
	if !ok {
		return nil
	}
	all, prefix := map[string]typeReader{}, typeNameOf(ctx, p)
	for _, build := range with.Actions(ctx) {
		var metadata action.MetadataResponse
		build().Metadata(ctx, action.MetadataRequest{ProviderTypeName: prefix}, &metadata)
		all[metadata.TypeName] = func(ctx context.Context) (tfsdk.Config, WithChecks) {
			t, resp := build(), action.SchemaResponse{}
			t.Schema(ctx, action.SchemaRequest{}, &resp)
			withChecks, _ := t.(WithChecks)
			return tfsdk.Config{Schema: resp.Schema}, withChecks
		}
	}
	return all
}
