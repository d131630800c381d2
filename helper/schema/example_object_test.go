package schema_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// A rule usually asks about the objects of other resources. This one asks about its own, which is renamed.
func ExampleObject() {
	show := schema.Rule{
		Name: "show", Inputs: []string{"name"}, Sees: []string{"instance"},
		Check: func(_ context.Context, in schema.RuleInput, _ any) error {
			for _, name := range []string{"old", "new", "other"} {
				switch o, planned := in.Object("instance", name); {
				case !planned:
					fmt.Println(name, "is for the API to answer")
				case o.Action == schema.OnDelete:
					fmt.Println(name, "goes")
				default:
					fmt.Println(name, "will have", o.Values)
				}
			}
			return nil
		},
	}
	p := cloudProvider(map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Required: true, Provides: "instance", Exposes: []string{"size", "zone"}},
		"size": {Type: schema.TypeString, Required: true},
		"zone": {Type: schema.TypeString, Required: true},
	}, show)

	printCase(plantest.Case{
		Provider: p, Resource: "cloud_instance",
		State:  map[string]any{"name": "old", "size": "small", "zone": "west"},
		Config: map[string]any{"name": "new", "size": "large", "zone": plantest.Unknown},
	})
	// Output:
	// old goes
	// new will have map[size:large]
	// other is for the API to answer
	// ok
}

func ExampleDerived() {
	zones := validation.Kind[string]{Name: "zone", List: func(context.Context, any) ([]string, error) { return []string{"east", "west"}, nil }}
	p := cloudProvider(map[string]*schema.Schema{"disk_id": {Type: schema.TypeString, Required: true}})
	p.ResourcesMap["cloud_instance"].Derived = map[string]schema.Derived{"disk_zone": {
		From: []string{"disk_id"},
		Value: func(in schema.RuleInput) any {
			if zone, _, ok := strings.Cut(in.Get("disk_id").(string), "/"); ok {
				return zone
			}
			return nil
		},
		NetworkValidators: []schema.NetworkValidator{zones.Exists()},
	}}

	printPlan(p, map[string]any{"disk_id": "west/boot"})
	printPlan(p, map[string]any{"disk_id": "north/boot"})
	// Output:
	// ok
	// error at disk_id: zone "north" does not exist
}
