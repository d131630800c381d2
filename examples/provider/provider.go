// Package provider is a Terraform provider for the example API, with each kind
// of plan-time check in use. Start with instance.go, and see mux.go for the
// Plugin Framework half.
package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// Users can set the mode and skip checks in the provider block, and see the checks in its docs.
var settings = schema.Settings{ProviderBlock: true, Describe: true}

// New returns the SDKv2 half of the provider. A provider that is not muxed needs no more.
func New() *schema.Provider {
	return &schema.Provider{
		Schema: map[string]*schema.Schema{
			"endpoint": {
				Type:        schema.TypeString,
				Optional:    true,
				DefaultFunc: schema.EnvDefaultFunc("EXAMPLE_ENDPOINT", nil),
			},
			// The provider block is checked once the provider is configured.
			"region": {
				Type:              schema.TypeString,
				Optional:          true,
				NetworkValidators: []schema.NetworkValidator{regions.Exists()},
			},
		},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return api.NewClient(d.Get("endpoint").(string)), nil
		},
		Preflight: settings,

		ResourcesMap: map[string]*schema.Resource{
			"example_instance": instance(),
			"example_role":     role(),
			"example_database": database(),
			"example_schema":   databaseSchema(),
			"example_grant":    grant(),
			// Lets a module apply these checks to its variables.
			"example_validation": validation.Resource(map[string]validation.Check[string]{
				"image":  validation.Online[string](validateImage),
				"subnet": subnets.Exists(),
				"zone":   zones.Exists(),
			}),
		},
		DataSourcesMap: map[string]*schema.Resource{
			"example_instance_types": instanceTypes(),
		},
	}
}
