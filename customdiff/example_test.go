package customdiff_test

import (
	"context"
	"fmt"
	"log"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/customdiff"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// Here the checks run first, so that a bad value never reaches the author's own step.
func ExampleGenerate() {
	attributes := map[string]*schema.Schema{"image": {
		Type:     schema.TypeString,
		Required: true,
		NetworkValidateFunc: func(_ string, v, _ any) (ws []string, es []error) {
			if v != "debian-13" {
				es = append(es, fmt.Errorf("no image %q in this region", v))
			}
			return ws, es
		},
	}}
	estimateCost := func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		fmt.Println("estimating the cost of", d.Get("image"))
		return nil
	}
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"cloud_instance": {
		Schema:        attributes,
		CustomizeDiff: customdiff.Sequence(customdiff.Generate(attributes), estimateCost),
		CreateContext: schema.NoopContext, ReadContext: schema.NoopContext,
		UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
	}}}

	for _, image := range []string{"debian-13", "debian-31"} {
		findings, err := plantest.Run(context.Background(), plantest.Case{
			Provider: p, Resource: "cloud_instance", Config: map[string]any{"image": image},
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(findings)
	}
	// Output:
	// estimating the cost of debian-13
	// []
	// [error at image: no image "debian-31" in this region]
}
