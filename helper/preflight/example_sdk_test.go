package preflight_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The checks get the meta that the SDK provider's ConfigureContextFunc returns.
func ExampleWrapSDK() {
	type client struct{ images []string }
	provider := &sdk.Provider{
		ConfigureContextFunc: func(context.Context, *sdk.ResourceData) (any, diag.Diagnostics) {
			return &client{images: []string{"debian-13"}}, nil
		},
		ResourcesMap: map[string]*sdk.Resource{
			"acme_server": {Schema: map[string]*sdk.Schema{"image": {Type: sdk.TypeString, Required: true}}},
		},
	}
	images := &validation.Kind[string]{
		Name: "image",
		List: func(_ context.Context, meta any) ([]string, error) { return meta.(*client).images, nil },
	}
	checks := preflight.Config{Resources: map[string]preflight.Checks{
		"acme_server": {Attributes: map[string]preflight.Attribute{
			"image": {NetworkValidators: []schema.NetworkValidator{images.Exists()}},
		}},
	}}

	serve := preflight.WrapSDK(provider, checks) // for plugin.ServeOpts.GRPCProviderFunc

	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Server:   serve(),
		Resource: "acme_server",
		Config:   map[string]any{"image": "debian-31"},
	}))
	// Output: [error at image: image "debian-31" does not exist] <nil>
}

// The wrapped provider moves from Providers to ProtoV5ProviderFactories.
func ExampleWrapTestCase() {
	provider := &sdk.Provider{ResourcesMap: map[string]*sdk.Resource{
		"acme_key": {Schema: map[string]*sdk.Schema{"name": {Type: sdk.TypeString, Required: true}}},
	}}
	checks := preflight.Config{Resources: map[string]preflight.Checks{
		"acme_key": {Attributes: map[string]preflight.Attribute{"name": {Provides: "key"}}},
	}}
	testCase := resource.TestCase{Providers: map[string]*sdk.Provider{"acme": provider}}

	checked := preflight.WrapTestCase(testCase, "acme", checks) // for resource.Test

	fmt.Println(len(checked.Providers), len(checked.ProtoV5ProviderFactories))
	// Output: 0 1
}
