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
	imageExists := validation.WithClient(func(_ context.Context, image string, c *cloud) error {
		if !slices.Contains(c.images, image) {
			return fmt.Errorf("no image %q in this region", image)
		}
		return nil
	})
	printPlan("image", stringWith(imageExists), "debian-31")
	// Output: error at image: no image "debian-31" in this region
}

// As a check, a NetworkValidateFunc combines with others.
func ExampleOnline() {
	imageExists := func(_ string, v, meta any) (ws []string, es []error) {
		if !slices.Contains(meta.(*cloud).images, v.(string)) {
			es = append(es, fmt.Errorf("no image %q in this region", v))
		}
		return ws, es
	}
	isName := validation.Offline[string](validation.StringDoesNotContainAny("/"))
	image := stringWith(validation.When(isName, validation.Online[string](imageExists)))

	printPlan("image", image, "https://example.com/own.img")
	printPlan("image", image, "debian-31")
	// Output:
	// ok
	// error at image: no image "debian-31" in this region
}

func ExampleOffline() {
	isCIDR := validation.Offline[string](validation.IsCIDR)
	printPlan("ranges", stringsWith(isCIDR), []any{"10.0.0.0/8", plantest.Unknown, "10.0.0.0"})
	// Output: error at ranges[2]: expected "ranges.2" to be a valid CIDR Value, got 10.0.0.0: invalid CIDR address: 10.0.0.0
}

func ExampleOfflineDiag() {
	tags := &schema.Schema{
		Type:     schema.TypeMap,
		Required: true,
		NetworkValidators: []schema.NetworkValidator{
			validation.OfflineDiag[map[string]any](validation.MapValueLenBetween(1, 8)),
		},
	}
	printPlan("tags", tags, map[string]any{"team": "infrastructure"})
	// Output: error at tags: Bad map value length
}
