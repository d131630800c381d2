package fronts

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
)

// ServeSlow serves a provider without Preflight, whose data source slow_wait takes ms milliseconds to
// read. A test uses it to delay the planning of the resources that depend on it.
func ServeSlow() {
	wait := &sdk.Resource{
		Schema: map[string]*sdk.Schema{"ms": {Type: sdk.TypeInt, Required: true}},
		ReadContext: func(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
			ms := d.Get("ms").(int)
			time.Sleep(time.Duration(ms) * time.Millisecond)
			d.SetId("done")
			return nil
		},
	}
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *sdk.Provider {
		return &sdk.Provider{DataSourcesMap: map[string]*sdk.Resource{"slow_wait": wait}}
	}})
}
