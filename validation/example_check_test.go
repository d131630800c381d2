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
	withinQuota := validation.Check[int](func(_ context.Context, size int, meta any) error {
		if limit := meta.(*cloud).maxSize; size > limit {
			return fmt.Errorf("%d GB is over this account's limit of %d GB", size, limit)
		}
		return nil
	})
	size := &schema.Schema{
		Type:              schema.TypeInt,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{withinQuota},
	}
	printPlan("size", size, 800)
	// Output: error at size: 800 GB is over this account's limit of 500 GB
}

// A unit test can call a check with no provider.
func ExampleCheck_ValidateNetwork() {
	subnetExists := validation.Exists("subnet", findSubnets)
	client := &cloud{subnets: []string{"web"}}
	fmt.Println(subnetExists.ValidateNetwork(context.Background(), "web", client))
	fmt.Println(subnetExists.ValidateNetwork(context.Background(), "billing", client))
	// Output:
	// <nil>
	// subnet "billing" does not exist
}

func ExampleCheck_NetworkFunc() {
	subnet := &schema.Schema{
		Type:                schema.TypeString,
		Required:            true,
		NetworkValidateFunc: validation.Exists("subnet", findSubnets).NetworkFunc(),
	}
	printPlan("subnet", subnet, "billing")
	// Output: error at subnet: subnet "billing" does not exist
}

func ExampleCheck_ValueFunc() {
	instance := &schema.Resource{
		Schema:        map[string]*schema.Schema{"subnet": {Type: schema.TypeString, Required: true}},
		CustomizeDiff: customdiff.ValidateValue("subnet", validation.Exists("subnet", findSubnets).ValueFunc()),
	}
	printResource(instance, plantest.Case{Config: map[string]any{"subnet": "billing"}})
	// Output: error: subnet "billing" does not exist
}
