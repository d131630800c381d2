package preflight_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleWrap6() {
	// Any server of protocol 6 will do. For the Plugin Framework, use providerserver.NewProtocol6(provider)().
	provider := &sdk.Provider{ResourcesMap: map[string]*sdk.Resource{
		"acme_server": {Schema: map[string]*sdk.Schema{"image": {Type: sdk.TypeString, Required: true}}},
	}}
	server, err := tf5to6server.UpgradeServer(context.Background(), provider.GRPCProvider)
	if err != nil {
		log.Fatal(err)
	}

	images := &validation.Kind[string]{
		Name: "image",
		List: func(context.Context, any) ([]string, error) { return []string{"debian-13"}, nil },
	}
	checks := preflight.Config{Resources: map[string]preflight.Checks{
		"acme_server": {Attributes: map[string]preflight.Attribute{
			"image": {NetworkValidators: []schema.NetworkValidator{images.Exists()}},
		}},
	}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Server6:  preflight.Wrap6(server, checks),
		Resource: "acme_server",
		Config:   map[string]any{"image": "debian-31"},
	}))
	// Output: [error at image: image "debian-31" does not exist] <nil>
}

func ExampleVerify6() {
	provider := &sdk.Provider{ResourcesMap: map[string]*sdk.Resource{
		"acme_key": {Schema: map[string]*sdk.Schema{"name": {Type: sdk.TypeString, Required: true}}},
	}}
	server, err := tf5to6server.UpgradeServer(context.Background(), provider.GRPCProvider)
	if err != nil {
		log.Fatal(err)
	}

	checks := preflight.Config{Resources: map[string]preflight.Checks{
		"acme_key": {Attributes: map[string]preflight.Attribute{"namee": {Provides: "key"}}},
	}}
	fmt.Println(preflight.Verify6(server, checks))
	// Output: resource acme_key: the path "namee": there is no attribute "namee"; did you mean "name"?
}
