package schema_test

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

func ExampleRule() {
	offered := schema.Rule{
		Name:   "size_offered",
		Inputs: []string{"size", "zone"},
		Check: func(_ context.Context, in schema.RuleInput, meta any) error {
			size, zone := in.Get("size").(string), in.Get("zone").(string)
			if !meta.(*cloud).Offers(zone, size) {
				return fmt.Errorf("%s does not offer %s", zone, size)
			}
			return nil
		},
	}
	p := cloudProvider(map[string]*schema.Schema{
		"size": {Type: schema.TypeString, Required: true},
		"zone": {Type: schema.TypeString, Required: true},
	}, offered)

	printPlan(p, map[string]any{"size": "large", "zone": "west"})
	printPlan(p, map[string]any{"size": "large", "zone": plantest.Unknown}) // checked at apply
	// Output:
	// error at size: west does not offer large
	// ok
}

// The rule needs the value of zone, but only whether gpu is set.
func ExampleRuleInput() {
	gpuOffered := schema.Rule{
		Name:    "gpu_offered",
		Inputs:  []string{"zone"},
		Present: []string{"gpu"},
		Check: func(_ context.Context, in schema.RuleInput, meta any) error {
			zone := in.Get("zone").(string)
			if in.IsSet("gpu") && !meta.(*cloud).Offers(zone, "gpu") {
				return in.Blame("gpu", fmt.Errorf("%s has no GPUs", zone))
			}
			return nil
		},
	}
	p := cloudProvider(map[string]*schema.Schema{
		"zone": {Type: schema.TypeString, Required: true},
		"gpu":  {Type: schema.TypeString, Optional: true},
	}, gpuOffered)

	printPlan(p, map[string]any{"zone": "west"})
	printPlan(p, map[string]any{"zone": "west", "gpu": plantest.Unknown})
	// Output:
	// ok
	// error at gpu: west has no GPUs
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
	p := cloudProvider(map[string]*schema.Schema{
		"engine": {Type: schema.TypeInt, Required: true},
		"zone":   {Type: schema.TypeString, Required: true, ForceNew: true},
	}, noDowngrade)

	for _, zone := range []string{"west", "east"} { // another zone makes it a replacement
		printCase(plantest.Case{
			Provider: p, Resource: "cloud_instance",
			State:  map[string]any{"engine": 15, "zone": "west"},
			Config: map[string]any{"engine": 14, "zone": zone},
		})
	}
	// Output:
	// error at engine: engine 15 cannot be downgraded in place
	// ok
}
