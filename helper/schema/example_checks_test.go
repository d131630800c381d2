package schema_test

import (
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

func ExampleNetworkValidateFunc() {
	p := cloudProvider(map[string]*schema.Schema{"image": {
		Type:     schema.TypeString,
		Required: true,
		NetworkValidateFunc: func(_ string, v, meta any) (ws []string, es []error) {
			if !meta.(*cloud).HasImage(v.(string)) {
				es = append(es, fmt.Errorf("no image %q in this region", v))
			}
			return ws, es
		},
	}})
	printPlan(p, map[string]any{"image": "debian-13"})
	printPlan(p, map[string]any{"image": "debian-31"})
	printPlan(p, map[string]any{"image": plantest.Unknown}) // checked at apply
	// Output:
	// ok
	// error at image: no image "debian-31" in this region
	// ok
}
