package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// instanceTypes is a data source. Its check runs before the read, which would
// answer a misspelt zone with an empty list.
func instanceTypes() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"zone":  {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{zones.Exists()}},
			"names": {Type: schema.TypeList, Computed: true, Elem: &schema.Schema{Type: schema.TypeString}},
		},
		ReadContext: func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			zone := d.Get("zone").(string)
			types, err := offerings.Fetch(ctx, meta, []string{zone})
			if err != nil {
				return diag.FromErr(err)
			}
			d.SetId(zone)
			return diag.FromErr(d.Set("names", types[zone]))
		},
	}
}
