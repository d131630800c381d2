package validation_test

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/customdiff"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleCheck() {
	withinLimit := validation.Check[int](func(_ context.Context, size int, _ any) error {
		const limit = 500 // A real check asks the API, through its last argument.
		if size > limit {
			return fmt.Errorf("%d GB is over this account's limit of %d GB", size, limit)
		}
		return nil
	})
	disk := &schema.Resource{Schema: map[string]*schema.Schema{"size": {
		Type:              schema.TypeInt,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{withinLimit},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_disk": disk}},
		Resource: "acme_disk",
		Config:   map[string]any{"size": 800},
	}))
	// Output: [error at size: 800 GB is over this account's limit of 500 GB] <nil>
}

// A unit test can call a check with no provider.
func ExampleCheck_ValidateNetwork() {
	subnets := &validation.Kind[string]{
		Name: "subnet",
		List: func(context.Context, any) ([]string, error) { return []string{"web"}, nil },
	}
	fmt.Println(subnets.Exists().ValidateNetwork(context.Background(), "web", nil))
	fmt.Println(subnets.Exists().ValidateNetwork(context.Background(), "billing", nil))
	// Output:
	// <nil>
	// subnet "billing" does not exist
}

func ExampleCheck_NetworkFunc() {
	subnets := &validation.Kind[string]{
		Name: "subnet",
		List: func(context.Context, any) ([]string, error) { return []string{"web"}, nil },
	}
	server := &schema.Resource{Schema: map[string]*schema.Schema{"subnet": {
		Type:                schema.TypeString,
		Required:            true,
		NetworkValidateFunc: subnets.Exists().NetworkFunc(),
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"subnet": "billing"},
	}))
	// Output: [error at subnet: subnet "billing" does not exist] <nil>
}

func ExampleCheck_ValueFunc() {
	subnets := &validation.Kind[string]{
		Name: "subnet",
		List: func(context.Context, any) ([]string, error) { return []string{"web"}, nil },
	}
	server := &schema.Resource{
		Schema:        map[string]*schema.Schema{"subnet": {Type: schema.TypeString, Required: true}},
		CustomizeDiff: customdiff.ValidateValue("subnet", subnets.Exists().ValueFunc()),
	}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"subnet": "billing"},
	}))
	// Output: [error: subnet "billing" does not exist] <nil>
}
