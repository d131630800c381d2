package validation_test

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The API is asked only about what is not a CIDR block.
func ExampleAnyOf() {
	source := stringWith(validation.AnyOf(
		validation.Offline[string](validation.IsCIDR),
		validation.Exists("subnet", findSubnets),
	))
	printPlan("source", source, "10.0.0.0/8")
	printPlan("source", source, "web")
	printPlan("source", source, "billing")
	// Output:
	// ok
	// ok
	// error at source: no alternative fits "billing"
}

func ExampleAllOf() {
	size := &schema.Schema{
		Type:     schema.TypeInt,
		Required: true,
		NetworkValidators: []schema.NetworkValidator{validation.AllOf(
			validation.Offline[int](validation.IntAtLeast(30)),
			validation.Offline[int](validation.IntDivisibleBy(3)),
		)},
	}
	printPlan("size", size, 10)
	// Output:
	// error at size: expected size to be at least (30), got 10
	// error at size: expected size to be divisible by 3, got: 10
}

func ExampleNot() {
	isAddress := validation.Offline[string](validation.IsIPAddress)
	host := stringWith(validation.Not(isAddress, "use a host name, not an address"))
	printPlan("host", host, "db.example.com")
	printPlan("host", host, "10.0.0.7")
	// Output:
	// ok
	// error at host: use a host name, not an address
}

// A value with a slash belongs to another account, which this one cannot see into.
func ExampleWhen() {
	isOurs := validation.Offline[string](validation.StringDoesNotContainAny("/"))
	subnet := stringWith(validation.When(isOurs, validation.Exists("subnet", findSubnets)))
	printPlan("subnet", subnet, "finance/billing")
	printPlan("subnet", subnet, "billing")
	// Output:
	// ok
	// error at subnet: subnet "billing" does not exist
}
