package validation_test

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleResource() {
	rules := validation.Resource(map[string]validation.Check[string]{
		"subnet": validation.Exists("subnet", findSubnets),
	})
	printResource(rules, plantest.Case{Config: map[string]any{"rule": []map[string]any{
		{"condition": false, "message": "min must not exceed max"},
		{"check": "subnet", "values": []string{"web", "billing"}},
		{"pattern": "^[a-z]+$", "values": []string{"Web"}, "severity": "warning"},
	}}})
	// Output:
	// error at rule[0].condition: min must not exceed max
	// error at rule[1].values[1]: subnet "billing" does not exist
	// warning at rule[2].values[0]: "Web" does not match the pattern ^[a-z]+$
}
