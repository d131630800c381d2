package validation_test

import (
	"context"
	"fmt"
	"log"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The API is asked only about a value that is not a CIDR block.
func ExampleAnyOf() {
	subnets := &validation.Kind[string]{
		Name: "subnet",
		List: func(context.Context, any) ([]string, error) { return []string{"web"}, nil },
	}
	isCIDR := validation.Offline[string](validation.IsCIDR)
	firewall := &schema.Resource{Schema: map[string]*schema.Schema{"source": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{validation.AnyOf(isCIDR, subnets.Exists())},
	}}}
	for _, source := range []string{"10.0.0.0/8", "web", "billing"} {
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_firewall": firewall}},
			Resource: "acme_firewall",
			Config:   map[string]any{"source": source},
		}))
	}
	// Output:
	// [] <nil>
	// [] <nil>
	// [error at source: no alternative fits "billing"] <nil>
}

func ExampleAllOf() {
	validSize := validation.AllOf(
		validation.Offline[int](validation.IntAtLeast(30)),
		validation.Offline[int](validation.IntDivisibleBy(3)),
	)
	disk := &schema.Resource{Schema: map[string]*schema.Schema{"size": {
		Type:              schema.TypeInt,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{validSize},
	}}}
	findings, err := plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_disk": disk}},
		Resource: "acme_disk",
		Config:   map[string]any{"size": 10},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range findings {
		fmt.Println(finding)
	}
	// Output:
	// error at size: expected size to be at least (30), got 10
	// error at size: expected size to be divisible by 3, got: 10
}

func ExampleNot() {
	isAddress := validation.Offline[string](validation.IsIPAddress)
	isHostName := validation.Not(isAddress, "use a host name, not an address")

	fmt.Println(isHostName.ValidateNetwork(context.Background(), "db.example.com", nil))
	fmt.Println(isHostName.ValidateNetwork(context.Background(), "10.0.0.7", nil))
	// Output:
	// <nil>
	// use a host name, not an address
}

// A subnet with a slash in its name belongs to another account, so the API cannot look it up.
func ExampleWhen() {
	subnets := &validation.Kind[string]{
		Name: "subnet",
		List: func(context.Context, any) ([]string, error) { return []string{"web"}, nil },
	}
	isOurs := validation.Offline[string](validation.StringDoesNotContainAny("/"))
	subnetExists := validation.When(isOurs, subnets.Exists())

	fmt.Println(subnetExists.ValidateNetwork(context.Background(), "finance/billing", nil))
	fmt.Println(subnetExists.ValidateNetwork(context.Background(), "billing", nil))
	// Output:
	// <nil>
	// subnet "billing" does not exist
}
