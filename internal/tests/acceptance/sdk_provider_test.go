package acceptance_test

import (
	"context"
	"os"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/customdiff"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// chains are the ways to give a resource of the SDK's type the checks of r.
var chains = map[string]func(r *schema.Resource) sdk.CustomizeDiffFunc{
	"SDK in All":      func(r *schema.Resource) sdk.CustomizeDiffFunc { return customdiff.All(r.SDK().CustomizeDiff) },
	"Generate":        func(r *schema.Resource) sdk.CustomizeDiffFunc { return customdiff.Generate(r.Schema) },
	"Generate in All": func(r *schema.Resource) sdk.CustomizeDiffFunc { return customdiff.All(customdiff.Generate(r.Schema)) },
}

// sdkServer serves the lab's resources from a provider of the SDK's type. how is
// a key of chains, or "plain" for the SDK's own server and no checks.
func sdkServer(how string) tfprotov5.ProviderServer {
	p := &sdk.Provider{
		ResourcesMap: map[string]*sdk.Resource{},
		ConfigureContextFunc: func(context.Context, *sdk.ResourceData) (any, diag.Diagnostics) {
			return client(os.Getenv("LAB_ENDPOINT")), nil
		},
	}
	for name, r := range provider().ResourcesMap {
		p.ResourcesMap[name] = r.SDK()
		p.ResourcesMap[name].CustomizeDiff = nil
		if chain, ok := chains[how]; ok {
			p.ResourcesMap[name].CustomizeDiff = chain(r)
		}
	}
	if how == "plain" {
		return sdk.NewGRPCProviderServer(p)
	}
	return schema.Wrap(p, schema.Settings{})
}
