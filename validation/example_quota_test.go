package validation_test

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleQuota() {
	storage := &validation.Quota{
		Name: "storage in GB",
		Free: func(context.Context, any) (int64, error) { return 100, nil },
	}
	volume := &schema.Resource{
		Schema: map[string]*schema.Schema{"size": {Type: schema.TypeInt, Required: true}},
		Rules:  []schema.Rule{storage.Rule("size")},
	}
	printResource(volume, plantest.Case{Config: map[string]any{"size": 150}})
	printResource(volume, plantest.Case{Config: map[string]any{"size": 150}, State: map[string]any{"size": 60}})
	// Output:
	// error at size: this plan exceeds the quota of storage in GB: it needs 150 more, and 100 is free
	// ok
}
