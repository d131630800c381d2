package schema_test

import (
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// The provider allows a check three seconds, and lets its users choose the mode.
func ExampleSettings() {
	p := cloudProvider(map[string]*schema.Schema{
		"image": {Type: schema.TypeString, Required: true, NetworkValidateFunc: imageExists},
	})
	p.Schema = map[string]*schema.Schema{"checks": {Type: schema.TypeString, Optional: true, Default: "on"}}
	p.Preflight = schema.Settings{
		Timeout: 3 * time.Second,
		Bind: func(d *schema.ResourceData, s *schema.Settings) error {
			s.Mode = d.Get("checks").(string)
			return nil
		},
	}
	for _, mode := range []string{"on", "warn", "off"} {
		printCase(plantest.Case{
			Provider:       p,
			ProviderConfig: map[string]any{"checks": mode},
			Resource:       "cloud_instance",
			Config:         map[string]any{"image": "debian-31"},
		})
	}
	// Output:
	// error at image: no image "debian-31" in this region
	// warning at image: no image "debian-31" in this region
	// ok
}
