package validation_test

import (
	"context"
	"fmt"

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
	plan := plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_volume": volume}},
		Resource: "acme_volume",
		Config:   map[string]any{"size": 150},
	}
	fmt.Println(plantest.Run(context.Background(), plan))

	// A volume that grows from 60 GB needs only 90 more.
	plan.State = map[string]any{"size": 60}
	fmt.Println(plantest.Run(context.Background(), plan))
	// Output:
	// [error at size: this plan exceeds the quota of storage in GB: it needs 150 more, and 100 is free] <nil>
	// [] <nil>
}
