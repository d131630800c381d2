package validation_test

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleKind_Empty() {
	jobs := &validation.Kind[string]{
		Name:    "job",
		Parents: []validation.Parent{{Kind: "namespace", Attribute: "namespace"}},
		ListIn: func(_ context.Context, _ any, parents []string) ([]string, error) {
			return map[string][]string{"prod": {"web"}}[parents[0]], nil
		},
	}
	namespace := &schema.Resource{
		Schema: map[string]*schema.Schema{"name": {Type: schema.TypeString, Required: true, Provides: "namespace"}},
		Rules:  []schema.Rule{jobs.Empty("name")},
	}
	for _, name := range []string{"prod", "test"} {
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_namespace": namespace}},
			Resource: "acme_namespace",
			State:    map[string]any{"name": name},
			Delete:   true,
		}))
	}
	// Output:
	// [warning at name: this plan deletes namespace "prod", which is not empty] <nil>
	// [] <nil>
}
