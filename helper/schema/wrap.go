package schema

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/engine"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/server"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
)

// Wrap returns a server for a provider that stays on the SDK's types, but has
// resources from [Resource.SDK] or chains from customdiff.Generate. Their checks
// then work as they do in a [Provider].
func Wrap(p *sdk.Provider, s Settings) tfprotov5.ProviderServer {
	return &GRPCProviderServer{server.New(sdk.NewGRPCProviderServer(p), sdkTarget{p, s})}
}

// sdkTarget is the server.Target of Wrap.
type sdkTarget struct {
	provider *sdk.Provider
	settings Settings
}

func (t sdkTarget) Settings(d *ResourceData) (settings.Settings, error) { return t.settings.own(d) }
func (t sdkTarget) Binds() bool                                         { return t.settings.Bind != nil }
func (t sdkTarget) Schema() map[string]*sdk.Schema                      { return t.provider.Schema }
func (t sdkTarget) Meta() any                                           { return t.provider.Meta() }
func (t sdkTarget) AnyResource() string                                 { return anyKey(t.provider.ResourcesMap) }
func (t sdkTarget) MayCheck() bool                                      { return true }

func (t sdkTarget) Resource(name string) server.Type {
	r := t.provider.ResourcesMap[name]
	program := engine.ProgramOf(r)
	return server.Type{Resource: r, Program: program, Hidden: program == nil && r != nil && r.CustomizeDiff != nil}
}

func (t sdkTarget) DataSource(name string) server.Type {
	r := t.provider.DataSourcesMap[name]
	program := engine.ProgramOf(r)
	return server.Type{Resource: r, Program: program, Hidden: program == nil && r != nil}
}

func anyKey[V any](m map[string]V) string {
	for key := range m {
		return key
	}
	return ""
}
