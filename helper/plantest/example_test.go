package plantest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

func newProvider() *schema.Provider {
	subnetExists := func(_ string, v, _ any) (ws []string, es []error) {
		if v != "subnet-web" {
			es = append(es, fmt.Errorf("subnet %q does not exist", v))
		}
		return ws, es
	}
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"cloud_instance": {
		CreateContext: schema.NoopContext, ReadContext: schema.NoopContext,
		UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
		Schema: map[string]*schema.Schema{"subnets": {
			Type:     schema.TypeList,
			Required: true,
			Elem:     &schema.Schema{Type: schema.TypeString, NetworkValidateFunc: subnetExists},
		}},
	}}}
}

// Of four subnets, one is sound, one unknown and one unchanged since the prior
// state. A test would call Plan, and then Expect with
// plantest.Error("subnets[3]", "does not exist").
func Example() {
	findings, err := plantest.Run(context.Background(), plantest.Case{
		Provider: newProvider(),
		Resource: "cloud_instance",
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

func ExampleRun_mistake() {
	_, err := plantest.Run(context.Background(), plantest.Case{
		Provider: newProvider(),
		Resource: "cloud_instance",
		Config:   map[string]any{"subnets": []any{"subnet-web", 7}},
	})
	fmt.Println(err)
	// Output: plantest: Config.subnets[1]: want a string, got 7 (int)
}
