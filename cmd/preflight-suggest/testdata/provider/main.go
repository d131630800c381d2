// A provider whose generated package is not there yet.
package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/testdata/provider/internal/checks"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

func main() {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_role": role()}}
	plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: preflight.WrapSDK(p, checks.Config)})
}

func role() *schema.Resource {
	return &schema.Resource{
		Schema:        map[string]*schema.Schema{"name": {Type: schema.TypeString, Required: true, ForceNew: true}},
		CreateContext: create,
		ReadContext:   func(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil },
		DeleteContext: schema.NoopContext,
	}
}

func create(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	d.SetId(d.Get("name").(string))
	return nil
}
