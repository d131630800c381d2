package schema

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// Provider describes a provider. It has the fields of [sdk.Provider], which
// documents them, and Preflight.
//
// Preflight converts it to the SDK's type only when it is used. So you may edit it until then, and
// again between two runs of Terraform.
type Provider struct {
	Schema               map[string]*Schema
	ResourcesMap         map[string]*Resource
	DataSourcesMap       map[string]*Resource
	ProviderMetaSchema   map[string]*Schema
	ConfigureFunc        ConfigureFunc
	ConfigureContextFunc ConfigureContextFunc
	ConfigureProvider    func(context.Context, ConfigureProviderRequest, *ConfigureProviderResponse)
	TerraformVersion     string

	// Preflight holds the settings for the provider's checks.
	Preflight Settings

	shared *providerState
}

// GRPCProvider returns a new protocol server, as [NewGRPCProviderServer] does.
func (p *Provider) GRPCProvider() tfprotov5.ProviderServer { return NewGRPCProviderServer(p) }

// InternalValidate does what [sdk.Provider.InternalValidate] does, and also reports mistakes in checks,
// rules and settings. Call it from a unit test. Otherwise such a mistake appears only when a user's
// plan reaches that check.
func (p *Provider) InternalValidate() error {
	if p == nil {
		return (*sdk.Provider)(nil).InternalValidate()
	}
	if err := p.lowerAll().InternalValidate(); err != nil {
		return err
	}
	return p.mistakes()
}

// Configure calls [sdk.Provider.Configure], then runs the checks of the
// provider block.
func (p *Provider) Configure(ctx context.Context, c *terraform.ResourceConfig) diag.Diagnostics {
	lowered := p.lowerHead()
	p.compileBlock(lowered, sdkv2.NewStandalone(lowered, declare.Settings(p.Preflight), func() {}))
	diags := lowered.Configure(ctx, c)
	if p.configures() && !diags.HasError() {
		p.SetMeta(lowered.Meta())
	}
	return diags
}

func (p *Provider) configures() bool {
	return p.ConfigureFunc != nil || p.ConfigureContextFunc != nil || p.ConfigureProvider != nil
}

// UserAgent calls [sdk.Provider.UserAgent].
func (p *Provider) UserAgent(name, version string) string {
	return (&sdk.Provider{TerraformVersion: p.version()}).UserAgent(name, version)
}

// GetSchema calls [sdk.Provider.GetSchema].
func (p *Provider) GetSchema(req *terraform.ProviderSchemaRequest) (*terraform.ProviderSchema, error) {
	return p.lowerAll().GetSchema(req)
}

// Validate calls [sdk.Provider.Validate].
func (p *Provider) Validate(c *terraform.ResourceConfig) diag.Diagnostics {
	return p.lowerAll().Validate(c)
}

// ValidateResource calls [sdk.Provider.ValidateResource].
func (p *Provider) ValidateResource(t string, c *terraform.ResourceConfig) diag.Diagnostics {
	return (&sdk.Provider{ResourcesMap: lowerOne(p.ResourcesMap, t)}).ValidateResource(t, c)
}

// ValidateDataSource calls [sdk.Provider.ValidateDataSource].
func (p *Provider) ValidateDataSource(t string, c *terraform.ResourceConfig) diag.Diagnostics {
	return (&sdk.Provider{DataSourcesMap: lowerOne(p.DataSourcesMap, t)}).ValidateDataSource(t, c)
}

// Resources calls [sdk.Provider.Resources].
func (p *Provider) Resources() []terraform.ResourceType { return p.lowerAll().Resources() }

// DataSources calls [sdk.Provider.DataSources].
func (p *Provider) DataSources() []terraform.DataSource { return p.lowerAll().DataSources() }

// ImportState calls [sdk.Provider.ImportState].
func (p *Provider) ImportState(ctx context.Context, info *terraform.InstanceInfo, id string) ([]*terraform.InstanceState, error) {
	return p.ImportStateWithIdentity(ctx, info, id, nil)
}

// ImportStateWithIdentity calls [sdk.Provider.ImportStateWithIdentity].
func (p *Provider) ImportStateWithIdentity(ctx context.Context, info *terraform.InstanceInfo, id string, identity map[string]string) ([]*terraform.InstanceState, error) {
	lowered := p.lowerHead()
	lowered.ResourcesMap = lowerOne(p.ResourcesMap, info.Type)
	return lowered.ImportStateWithIdentity(ctx, info, id, identity)
}
