package schema

import (
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// SDK returns the provider in the SDK's type, with its checks. Every call updates and returns the same
// *sdk.Provider. That provider and p share their meta and TerraformVersion.
//
// If the SDK's own server serves the result, the checks are limited. They cannot show warnings, share
// requests between resources, or see the rest of the plan. Prefer [Provider.GRPCProvider] or [Wrap].
func (p *Provider) SDK() *sdk.Provider {
	if p == nil {
		return nil
	}
	twin := p.twin()
	head := p.lowerHead()
	standalone := sdkv2.NewStandalone(head, declare.Settings(p.Preflight), func() { p.setVersion(twin.TerraformVersion) })
	head.ResourcesMap = lowerTypes(p.ResourcesMap, func(name string, r *Resource) *sdk.Resource {
		return site{typeName: name, standalone: standalone}.compile(r)
	})
	head.DataSourcesMap = lowerTypes(p.DataSourcesMap, func(name string, r *Resource) *sdk.Resource {
		return site{typeName: name, dataSource: true, standalone: standalone}.compile(r)
	})
	p.updateTwin(head)
	p.compileBlock(twin, standalone)
	return twin
}

// lowerHead lowers all but the resources and data sources, without checks.
func (p *Provider) lowerHead() *sdk.Provider {
	forwardGlobals()
	head := &sdk.Provider{
		Schema:               lowerMap(p.Schema),
		ProviderMetaSchema:   lowerMap(p.ProviderMetaSchema),
		ConfigureFunc:        p.ConfigureFunc,
		ConfigureContextFunc: p.ConfigureContextFunc,
		ConfigureProvider:    p.ConfigureProvider,
		TerraformVersion:     p.version(),
	}
	head.SetMeta(p.Meta())
	return head
}

// lowerAll lowers everything, without checks.
func (p *Provider) lowerAll() *sdk.Provider {
	lowered := p.lowerHead()
	lower := func(_ string, r *Resource) *sdk.Resource { return lowerBlock(r) }
	lowered.ResourcesMap, lowered.DataSourcesMap = lowerTypes(p.ResourcesMap, lower), lowerTypes(p.DataSourcesMap, lower)
	return lowered
}

func lowerTypes(types map[string]*Resource, lower func(string, *Resource) *sdk.Resource) map[string]*sdk.Resource {
	if types == nil {
		return nil
	}
	lowered := make(map[string]*sdk.Resource, len(types))
	for name, r := range types {
		lowered[name] = lower(name, r)
	}
	return lowered
}

func lowerOne(types map[string]*Resource, name string) map[string]*sdk.Resource {
	if r, ok := types[name]; ok {
		return map[string]*sdk.Resource{name: lowerBlock(r)}
	}
	return nil
}

// compileBlock adds the checks of the provider block, if it has any.
func (p *Provider) compileBlock(lowered *sdk.Provider, standalone *sdkv2.Standalone) {
	if tree := declareBlock(p.Schema, nil, nil, true); tree != nil {
		m := lowered.Schema
		declaration := func() (map[string]*sdk.Schema, *check.Check) { return m, tree }
		sdkv2.NewChecks(declaration, settings.ProviderType, standalone).AfterConfigure(lowered)
	}
}
