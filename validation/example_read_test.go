package validation_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// A resource's Read already tells a real object from a missing one.
func ExampleKind_resource() {
	table := &validation.Kind[string]{
		Name:     "table",
		Parents:  []validation.Parent{{Kind: "database", Attribute: "database"}},
		Resource: "acme_table",
		Arguments: func(parents []string, name string) map[string]any {
			return map[string]any{"id": parents[0] + "." + name}
		},
	}
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"acme_table": {
			ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				if d.Id() != "shop.orders" {
					d.SetId("")
				}
				return nil
			},
			DeleteContext: schema.NoopContext,
		},
		"acme_grant": {
			Schema: map[string]*schema.Schema{
				"database": {Type: schema.TypeString, Required: true},
				"table":    {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{table.Exists()}},
			},
		},
	}}
	for _, name := range []string{"orders", "invoices"} {
		findings, err := plantest.Run(context.Background(), plantest.Case{
			Provider: provider, Resource: "acme_grant", Config: map[string]any{"database": "shop", "table": name},
		})
		if err != nil {
			fmt.Println(err)
		}
		for _, f := range findings {
			fmt.Println(f.Summary)
		}
	}
	// Output:
	// table "invoices" in database "shop" does not exist
}
