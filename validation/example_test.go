package validation_test

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// Every subnet in a list must exist. An unknown subnet is checked at apply, and the others now.
func Example() {
	subnets := &validation.Kind[string]{
		Name: "subnet",
		List: func(context.Context, any) ([]string, error) { return []string{"web", "data"}, nil },
	}
	server := &schema.Resource{Schema: map[string]*schema.Schema{"subnets": {
		Type:     schema.TypeList,
		Required: true,
		Elem:     &schema.Schema{Type: schema.TypeString, NetworkValidators: []schema.NetworkValidator{subnets.Exists()}},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"subnets": []any{"web", plantest.Unknown, "billing"}},
	}))
	// Output: [error at subnets[2]: subnet "billing" does not exist] <nil>
}
