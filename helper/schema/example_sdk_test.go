package schema_test

import (
	"context"
	"fmt"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// A check is added to a schema that a library built with the SDK's types.
func ExampleFromSDK() {
	images := &validation.Kind[string]{
		Name: "image",
		List: func(context.Context, any) ([]string, error) { return []string{"debian-13"}, nil },
	}
	fromLibrary := &sdk.Schema{Type: sdk.TypeString, Required: true}

	image := schema.FromSDK[schema.Schema](fromLibrary)
	image.NetworkValidators = []schema.NetworkValidator{images.Exists()}

	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": image}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"image": "debian-31"},
	}))
	// Output: [error at image: image "debian-31" does not exist] <nil>
}

// The provider keeps the SDK's types. Only one of its resources uses this package.
func ExampleWrap() {
	images := &validation.Kind[string]{
		Name: "image",
		List: func(context.Context, any) ([]string, error) { return []string{"debian-13"}, nil },
	}
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{images.Exists()},
	}}}
	provider := &sdk.Provider{ResourcesMap: map[string]*sdk.Resource{"acme_server": server.SDK()}}

	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Server:   schema.Wrap(provider, schema.Settings{Mode: "warn"}),
		Resource: "acme_server",
		Config:   map[string]any{"image": "debian-31"},
	}))
	// Output: [warning at image: image "debian-31" does not exist] <nil>
}

func ExampleConfigBlock() {
	r := &schema.Resource{Schema: map[string]*schema.Schema{"size": {Type: schema.TypeInt, Required: true}}}
	fmt.Println(r.CoreConfigSchema().ImpliedType().AttributeType("size").FriendlyName())
	// Output: number
}
