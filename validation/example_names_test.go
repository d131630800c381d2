package validation_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// This API lists all its images in one request, and ignores case.
func ExampleKind() {
	images := &validation.Kind[string]{
		Name: "image",
		List: func(context.Context, any) ([]string, error) {
			fmt.Println("listing the images")
			return []string{"debian-12", "debian-13"}, nil
		},
		Normalize: strings.ToLower,
	}
	pool := &schema.Resource{Schema: map[string]*schema.Schema{"images": {
		Type:     schema.TypeList,
		Required: true,
		Elem:     &schema.Schema{Type: schema.TypeString, NetworkValidators: []schema.NetworkValidator{images.Exists()}},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_pool": pool}},
		Resource: "acme_pool",
		Config:   map[string]any{"images": []string{"debian-12", "Debian-13", "alpine"}},
	}))
	// Output:
	// listing the images
	// [error at images[2]: image "alpine" does not exist] <nil>
}

// This API takes one name in a request.
func ExampleKind_Exists() {
	subnets := &validation.Kind[string]{
		Name:      "subnet",
		BatchSize: 1,
		Find: func(_ context.Context, _ any, names []string) ([]string, error) {
			if names[0] == "web" || names[0] == "data" {
				return names, nil
			}
			return nil, nil // A missing name is not an error.
		},
	}
	server := &schema.Resource{Schema: map[string]*schema.Schema{"subnets": {
		Type:     schema.TypeList,
		Required: true,
		Elem:     &schema.Schema{Type: schema.TypeString, NetworkValidators: []schema.NetworkValidator{subnets.Exists()}},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"subnets": []string{"web", "billing", "data"}},
	}))
	// Output: [error at subnets[1]: subnet "billing" does not exist] <nil>
}

func ExampleKind_Available() {
	buckets := &validation.Kind[string]{
		Name: "bucket",
		List: func(context.Context, any) ([]string, error) { return []string{"logs"}, nil },
	}
	bucket := &schema.Resource{Schema: map[string]*schema.Schema{"name": {
		Type:              schema.TypeString,
		Required:          true,
		Provides:          "bucket",
		NetworkValidators: []schema.NetworkValidator{buckets.Available()},
	}}}
	plan := plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_bucket": bucket}},
		Resource: "acme_bucket",
		Config:   map[string]any{"name": "logs"},
	}
	fmt.Println(plantest.Run(context.Background(), plan))

	// A bucket that is replaced may keep its own name.
	plan.State, plan.Replace = map[string]any{"name": "logs"}, true
	fmt.Println(plantest.Run(context.Background(), plan))
	// Output:
	// [error at name: bucket "logs" already exists] <nil>
	// [] <nil>
}
