package schema_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

func ExampleRule() {
	sizesIn := map[string][]string{"east": {"small", "large"}, "west": {"small"}} // A real rule asks the API.

	offered := schema.Rule{
		Name:   "size_offered",
		Inputs: []string{"size", "zone"},
		Check: func(_ context.Context, in schema.RuleInput, _ any) error {
			size, zone := in.Get("size").(string), in.Get("zone").(string)
			if !slices.Contains(sizesIn[zone], size) {
				return fmt.Errorf("%s does not offer %s", zone, size)
			}
			return nil
		},
	}
	server := &schema.Resource{
		Schema: map[string]*schema.Schema{
			"size": {Type: schema.TypeString, Required: true},
			"zone": {Type: schema.TypeString, Required: true},
		},
		Rules: []schema.Rule{offered},
	}
	for _, zone := range []any{"west", plantest.Unknown} { // The last is checked at apply.
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
			Resource: "acme_server",
			Config:   map[string]any{"size": "large", "zone": zone},
		}))
	}
	// Output:
	// [error at size: west does not offer large] <nil>
	// [] <nil>
}

// The rule needs the value of zone. Of gpu, it needs to know only whether it is set.
func ExampleRuleInput() {
	gpuOffered := schema.Rule{
		Name:    "gpu_offered",
		Inputs:  []string{"zone"},
		Present: []string{"gpu"},
		Check: func(_ context.Context, in schema.RuleInput, _ any) error {
			if zone := in.Get("zone").(string); in.IsSet("gpu") && zone != "east" {
				return in.Blame("gpu", fmt.Errorf("%s has no GPUs", zone))
			}
			return nil
		},
	}
	server := &schema.Resource{
		Schema: map[string]*schema.Schema{
			"zone": {Type: schema.TypeString, Required: true},
			"gpu":  {Type: schema.TypeString, Optional: true},
		},
		Rules: []schema.Rule{gpuOffered},
	}
	for _, gpu := range []any{nil, plantest.Unknown} {
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
			Resource: "acme_server",
			Config:   map[string]any{"zone": "west", "gpu": gpu},
		}))
	}
	// Output:
	// [] <nil>
	// [error at gpu: west has no GPUs] <nil>
}

func ExampleAction() {
	noDowngrade := schema.Rule{
		Name: "no_downgrade", On: schema.OnUpdate, Inputs: []string{"engine"},
		Check: func(_ context.Context, in schema.RuleInput, _ any) error {
			if old := in.Prior("engine").(int); in.Get("engine").(int) < old {
				return fmt.Errorf("engine %d cannot be downgraded in place", old)
			}
			return nil
		},
	}
	database := &schema.Resource{
		Schema: map[string]*schema.Schema{
			"engine": {Type: schema.TypeInt, Required: true},
			"zone":   {Type: schema.TypeString, Required: true, ForceNew: true},
		},
		Rules: []schema.Rule{noDowngrade},
	}
	for _, zone := range []string{"west", "east"} { // A move to the east is a replacement, not an update.
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_database": database}},
			Resource: "acme_database",
			State:    map[string]any{"engine": 15, "zone": "west"},
			Config:   map[string]any{"engine": 14, "zone": zone},
		}))
	}
	// Output:
	// [error at engine: engine 15 cannot be downgraded in place] <nil>
	// [] <nil>
}
