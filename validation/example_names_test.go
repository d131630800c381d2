package validation_test

import (
	"context"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleExists() {
	subnet := stringWith(validation.Exists("subnet", findSubnets))
	printPlan("subnet", subnet, "data")
	printPlan("subnet", subnet, "billing")
	// Output:
	// ok
	// error at subnet: subnet "billing" does not exist
}

func ExampleAvailable() {
	findBuckets := func(_ context.Context, meta any, _ []string) ([]string, error) {
		return meta.(*cloud).buckets, nil
	}
	bucket := map[string]*schema.Schema{"name": stringWith(validation.Available("bucket", findBuckets))}
	logs := map[string]any{"name": "logs"}

	printCase(bucket, plantest.Case{Config: logs})
	// The bucket that has the name may be replaced.
	printCase(bucket, plantest.Case{Config: logs, State: logs, Replace: true})
	// Output:
	// error at name: bucket "logs" already exists
	// ok
}

func ExampleKind() {
	images := &validation.Kind[string]{
		Name:      "image",
		List:      func(_ context.Context, meta any) ([]string, error) { return meta.(*cloud).images, nil },
		Normalize: strings.ToLower,
	}
	printPlan("image", stringWith(images.Exists()), "Debian-13")
	printPlan("image", stringWith(images.Exists()), "debian-31")
	// Output:
	// ok
	// error at image: image "debian-31" does not exist
}
