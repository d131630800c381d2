package validation_test

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// A finder's error is no verdict, so it does not fail the plan.
func ExampleFinder() {
	var findRoles validation.Finder = func(context.Context, any, []string) ([]string, error) {
		return nil, errors.New("503 Service Unavailable")
	}
	printPlan("owner", stringWith(validation.Exists("role", findRoles)), "admin")
	// Output: warning at owner: Value was not checked
}

// This API takes one name in a request.
func ExampleBatched() {
	findSubnet := validation.Batched(1, func(_ context.Context, meta any, names []string) ([]string, error) {
		if slices.Contains(meta.(*cloud).subnets, names[0]) {
			return names[:1], nil
		}
		return nil, nil
	})
	subnets := stringsWith(validation.Exists("subnet", findSubnet))
	printPlan("subnets", subnets, []string{"web", "billing", "data"})
	// Output: error at subnets[1]: subnet "billing" does not exist
}

func ExampleCatalog() {
	images := validation.Catalog(func(_ context.Context, meta any) ([]string, error) {
		fmt.Println("listing the images")
		return meta.(*cloud).images, nil
	})
	printPlan("images", stringsWith(validation.Exists("image", images)), []string{"debian-12", "debian-13", "alpine"})
	// Output:
	// listing the images
	// error at images[2]: image "alpine" does not exist
}
