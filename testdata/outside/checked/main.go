// A provider that imports every package that a provider's binary may link.
package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	_ "github.com/terraformpluginpreflight/terraform-plugin-preflight/customdiff"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

type client struct{ images []string }

func findImages(_ context.Context, meta any, _ []string) ([]string, error) {
	return meta.(*client).images, nil
}

var image = &validation.Kind[string]{Name: "image", Find: findImages}

func provider() *schema.Provider {
	return &schema.Provider{
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
			return &client{images: []string{"debian-13"}}, nil
		},
		ResourcesMap: map[string]*schema.Resource{"outside_server": {
			CreateContext: schema.NoopContext,
			ReadContext:   schema.NoopContext,
			DeleteContext: schema.NoopContext,
			Schema: map[string]*schema.Schema{"image": {
				Type:                schema.TypeString,
				Required:            true,
				ForceNew:            true,
				NetworkValidateFunc: image.Exists().NetworkFunc(),
			}},
		}},
	}
}

func main() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: provider}) }
