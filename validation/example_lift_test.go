package validation_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleWithClient() {
	type client struct{ images []string } // what the provider's ConfigureContextFunc returns

	imageExists := validation.WithClient(func(_ context.Context, image string, c *client) error {
		if !slices.Contains(c.images, image) {
			return fmt.Errorf("no image %q in this region", image)
		}
		return nil
	})
	meta := &client{images: []string{"debian-13"}}
	fmt.Println(imageExists.ValidateNetwork(context.Background(), "debian-13", meta))
	fmt.Println(imageExists.ValidateNetwork(context.Background(), "debian-31", meta))
	// Output:
	// <nil>
	// no image "debian-31" in this region
}

// Online lets a NetworkValidateFunc be combined with other checks.
func ExampleOnline() {
	imageExists := func(_ string, v, _ any) (ws []string, es []error) {
		if v != "debian-13" { // A real check asks the API.
			es = append(es, fmt.Errorf("no image %q in this region", v))
		}
		return ws, es
	}
	isName := validation.Offline[string](validation.StringDoesNotContainAny("/"))
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{validation.When(isName, validation.Online[string](imageExists))},
	}}}
	for _, image := range []string{"https://example.com/own.img", "debian-31"} {
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
			Resource: "acme_server",
			Config:   map[string]any{"image": image},
		}))
	}
	// Output:
	// [] <nil>
	// [error at image: no image "debian-31" in this region] <nil>
}

func ExampleOffline() {
	isCIDR := validation.Offline[string](validation.IsCIDR)
	firewall := &schema.Resource{Schema: map[string]*schema.Schema{"ranges": {
		Type:     schema.TypeList,
		Required: true,
		Elem:     &schema.Schema{Type: schema.TypeString, NetworkValidators: []schema.NetworkValidator{isCIDR}},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_firewall": firewall}},
		Resource: "acme_firewall",
		Config:   map[string]any{"ranges": []any{"10.0.0.0/8", plantest.Unknown, "10.0.0.0"}},
	}))
	// Output: [error at ranges[2]: expected "ranges.2" to be a valid CIDR Value, got 10.0.0.0: invalid CIDR address: 10.0.0.0] <nil>
}

func ExampleOfflineDiag() {
	shortValues := validation.OfflineDiag[map[string]any](validation.MapValueLenBetween(1, 8))
	server := &schema.Resource{Schema: map[string]*schema.Schema{"tags": {
		Type:              schema.TypeMap,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{shortValues},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"tags": map[string]any{"team": "infrastructure"}},
	}))
	// Output: [error at tags: Bad map value length] <nil>
}
