package plantest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// Of four subnets, one is unchanged, one exists, one is unknown and one is mistyped. A test
// would call Plan, and then Expect with plantest.Error("subnets[3]", "does not exist").
func Example() {
	subnets := &validation.Kind[string]{
		Name: "subnet",
		List: func(context.Context, any) ([]string, error) { return []string{"subnet-web"}, nil },
	}
	server := &schema.Resource{Schema: map[string]*schema.Schema{"subnets": {
		Type:     schema.TypeList,
		Required: true,
		Elem:     &schema.Schema{Type: schema.TypeString, NetworkValidators: []schema.NetworkValidator{subnets.Exists()}},
	}}}
	findings, err := plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		State:    map[string]any{"subnets": []string{"subnet-retired"}},
		Config:   map[string]any{"subnets": []any{"subnet-retired", "subnet-web", plantest.Unknown, "subnet-wbe"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range findings {
		fmt.Println(finding)
	}
	// Output: error at subnets[3]: subnet "subnet-wbe" does not exist
}

// A mistake in the case itself is an error, not a finding.
func ExampleRun_mistake() {
	server := &schema.Resource{Schema: map[string]*schema.Schema{"subnets": {
		Type:     schema.TypeList,
		Required: true,
		Elem:     &schema.Schema{Type: schema.TypeString},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"subnets": []any{"subnet-web", 7}},
	}))
	// Output: [] plantest: Config.subnets[1]: want a string, got 7 (int)
}
