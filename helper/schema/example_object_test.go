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
		Name: "show", Inputs: []string{"name"}, Sees: []string{"server"},
		Check: func(_ context.Context, in schema.RuleInput, _ any) error {
			for _, name := range []string{"old", "new", "other"} {
				switch o, planned := in.Object("server", name); {
				case !planned:
					fmt.Println(name, "is not in the plan, so ask the API")
				case o.Action == schema.OnDelete:
					fmt.Println(name, "will be gone")
				default:
					fmt.Println(name, "will have", o.Values)
				}
			}
			return nil
		},
	}
	server := &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true, Provides: "server", Exposes: []string{"size", "zone"}},
			"size": {Type: schema.TypeString, Required: true},
			"zone": {Type: schema.TypeString, Required: true},
		},
		Rules: []schema.Rule{show},
	}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		State:    map[string]any{"name": "old", "size": "small", "zone": "west"},
		Config:   map[string]any{"name": "new", "size": "large", "zone": plantest.Unknown},
	}))
	// Output:
	// old will be gone
	// new will have map[size:large]
	// other is not in the plan, so ask the API
	// [] <nil>
}

// The zone is the first part of a disk's id, and is checked as if it were an attribute.
func ExampleDerived() {
	zones := &validation.Kind[string]{
		Name: "zone",
		List: func(context.Context, any) ([]string, error) { return []string{"east", "west"}, nil },
	}
	server := &schema.Resource{
		Schema: map[string]*schema.Schema{"disk_id": {Type: schema.TypeString, Required: true}},
		Derived: map[string]schema.Derived{"disk_zone": {
			From: []string{"disk_id"},
			Value: func(in schema.RuleInput) any {
				if zone, _, ok := strings.Cut(in.Get("disk_id").(string), "/"); ok {
					return zone
				}
				return nil
			},
			NetworkValidators: []schema.NetworkValidator{zones.Exists()},
		}},
	}
	for _, id := range []string{"west/boot", "north/boot"} {
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
			Resource: "acme_server",
			Config:   map[string]any{"disk_id": id},
		}))
	}
	// Output:
	// [] <nil>
	// [error at disk_id: zone "north" does not exist] <nil>
}
