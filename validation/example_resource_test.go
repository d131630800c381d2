package validation_test

import (
	"context"
	"fmt"
	"log"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleResource() {
	subnets := &validation.Kind[string]{
		Name: "subnet",
		List: func(context.Context, any) ([]string, error) { return []string{"web"}, nil },
	}
	rules := validation.Resource(map[string]validation.Check[string]{"subnet": subnets.Exists()})

	blocks := []map[string]any{
		{"condition": false, "message": "min must not exceed max"},
		{"check": "subnet", "values": []string{"web", "billing"}},
		{"pattern": "^[a-z]+$", "values": []string{"Web"}, "severity": "warning"},
	}
	findings, err := plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_rules": rules}},
		Resource: "acme_rules",
		Config:   map[string]any{"rule": blocks},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range findings {
		fmt.Println(finding)
	}
	// Output:
	// error at rule[0].condition: min must not exceed max
	// error at rule[1].values[1]: subnet "billing" does not exist
	// warning at rule[2].values[0]: "Web" does not match the pattern ^[a-z]+$
}
