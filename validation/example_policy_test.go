package validation_test

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleAlways() {
	supported := validation.WithClient(func(_ context.Context, image string, c *cloud) error {
		if !slices.Contains(c.images, image) {
			return schema.Warning(fmt.Errorf("%s is no longer supported", image))
		}
		return nil
	})
	unchanged := plantest.Case{
		State:  map[string]any{"image": "debian-10"},
		Config: map[string]any{"image": "debian-10"},
	}
	printCase(map[string]*schema.Schema{"image": stringWith(supported)}, unchanged)
	printCase(map[string]*schema.Schema{"image": stringWith(validation.Always(supported))}, unchanged)
	// Output:
	// ok
	// warning at image: debian-10 is no longer supported
}

func ExampleUncached() {
	var requests atomic.Int32
	hasCapacity := validation.Check[string](func(context.Context, string, any) error {
		requests.Add(1)
		return nil
	})
	zones := []string{"east", "east", "east"}

	printPlan("zones", stringsWith(hasCapacity), zones)
	fmt.Println("requests:", requests.Swap(0))
	printPlan("zones", stringsWith(validation.Uncached(hasCapacity)), zones)
	fmt.Println("requests:", requests.Swap(0))
	// Output:
	// ok
	// requests: 1
	// ok
	// requests: 3
}

func ExampleDescribe() {
	var current validation.Check[string] = func(context.Context, string, any) error { return nil }
	p := &schema.Provider{
		Preflight: schema.Settings{Describe: true},
		ResourcesMap: map[string]*schema.Resource{"acme_server": {Schema: map[string]*schema.Schema{"image": {
			Type: schema.TypeString, Required: true, Description: "What to boot.",
			NetworkValidators: []schema.NetworkValidator{validation.Describe("The image must not be retired.", current)},
		}}}},
	}
	resp, _ := p.GRPCProvider().GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{})
	fmt.Println(resp.ResourceSchemas["acme_server"].Block.Attributes[1].Description)
	// Output: What to boot. Checked during plan. The image must not be retired. Skip it as `acme_server.image`.
}
