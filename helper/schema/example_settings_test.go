package schema_test

import (
	"context"
	"fmt"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The provider allows a check three seconds, and lets its users choose the mode.
func ExampleSettings() {
	images := &validation.Kind[string]{
		Name: "image",
		List: func(context.Context, any) ([]string, error) { return []string{"debian-13"}, nil },
	}
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{images.Exists()},
	}}}
	provider := &schema.Provider{
		Schema:       map[string]*schema.Schema{"checks": {Type: schema.TypeString, Optional: true, Default: "on"}},
		ResourcesMap: map[string]*schema.Resource{"acme_server": server},
		Preflight: schema.Settings{
			Timeout: 3 * time.Second,
			Bind: func(d *schema.ResourceData, s *schema.Settings) error {
				s.Mode = d.Get("checks").(string)
				return nil
			},
		},
	}
	for _, mode := range []string{"on", "warn", "off"} {
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider:       provider,
			ProviderConfig: map[string]any{"checks": mode},
			Resource:       "acme_server",
			Config:         map[string]any{"image": "debian-31"},
		}))
	}
	// Output:
	// [error at image: image "debian-31" does not exist] <nil>
	// [warning at image: image "debian-31" does not exist] <nil>
	// [] <nil>
}
