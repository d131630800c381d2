package validation_test

import (
	"context"
	"fmt"
	"log"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// Without Always, an image that has not changed would not be checked.
func ExampleAlways() {
	supported := validation.Check[string](func(_ context.Context, image string, _ any) error {
		if image == "debian-10" {
			return schema.Warning(fmt.Errorf("%s is no longer supported", image))
		}
		return nil
	})
	for _, check := range []schema.NetworkValidator{supported, validation.Always(supported)} {
		server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
			Type:              schema.TypeString,
			Required:          true,
			NetworkValidators: []schema.NetworkValidator{check},
		}}}
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
			Resource: "acme_server",
			State:    map[string]any{"image": "debian-10"},
			Config:   map[string]any{"image": "debian-10"},
		}))
	}
	// Output:
	// [] <nil>
	// [warning at image: debian-10 is no longer supported] <nil>
}

func ExampleUncached() {
	var requests atomic.Int32
	hasCapacity := validation.Check[string](func(context.Context, string, any) error {
		requests.Add(1)
		return nil
	})
	for _, check := range []schema.NetworkValidator{hasCapacity, validation.Uncached(hasCapacity)} {
		pool := &schema.Resource{Schema: map[string]*schema.Schema{"zones": {
			Type:     schema.TypeList,
			Required: true,
			Elem:     &schema.Schema{Type: schema.TypeString, NetworkValidators: []schema.NetworkValidator{check}},
		}}}
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_pool": pool}},
			Resource: "acme_pool",
			Config:   map[string]any{"zones": []string{"east", "east", "east"}},
		}))
		fmt.Println("requests:", requests.Swap(0))
	}
	// Output:
	// [] <nil>
	// requests: 1
	// [] <nil>
	// requests: 3
}

func ExampleDescribe() {
	var current validation.Check[string] = func(context.Context, string, any) error { return nil }
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:              schema.TypeString,
		Required:          true,
		Description:       "What to boot.",
		NetworkValidators: []schema.NetworkValidator{validation.Describe("The image must not be retired.", current)},
	}}}
	provider := &schema.Provider{
		Preflight:    schema.Settings{Describe: true},
		ResourcesMap: map[string]*schema.Resource{"acme_server": server},
	}
	resp, err := provider.GRPCProvider().GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(resp.ResourceSchemas["acme_server"].Block.Attributes[1].Description) // The first is id.
	// Output: What to boot. Checked during plan. The image must not be retired. Skip it as `acme_server.image`.
}
