package validation_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// cloud is the API client, and so the meta, of the provider in the examples.
type cloud struct {
	images, subnets, buckets []string
	maxSize                  int
}

func configureCloud(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
	return &cloud{
		images:  []string{"debian-12", "debian-13"},
		subnets: []string{"web", "data"},
		buckets: []string{"logs"},
		maxSize: 500,
	}, nil
}

// printPlan plans a resource with the one attribute and value, and prints the findings.
func printPlan(name string, attribute *schema.Schema, value any) {
	printCase(map[string]*schema.Schema{name: attribute}, plantest.Case{Config: map[string]any{name: value}})
}

// printCase is printPlan for several attributes, or for an update.
func printCase(attributes map[string]*schema.Schema, c plantest.Case) {
	printResource(&schema.Resource{Schema: attributes}, c)
}

func printResource(r *schema.Resource, c plantest.Case) {
	r.CreateContext, r.ReadContext = schema.NoopContext, schema.NoopContext
	r.UpdateContext, r.DeleteContext = schema.NoopContext, schema.NoopContext
	c.Resource = "cloud_thing"
	c.Provider = &schema.Provider{
		ConfigureContextFunc: configureCloud,
		ResourcesMap:         map[string]*schema.Resource{c.Resource: r},
	}
	findings, err := plantest.Run(context.Background(), c)
	if err != nil {
		log.Fatal(err)
	}
	if len(findings) == 0 {
		fmt.Println("ok")
	}
	for _, finding := range findings {
		fmt.Println(finding)
	}
}

// stringWith returns a string attribute with the checks as its NetworkValidators.
func stringWith(checks ...schema.NetworkValidator) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Required: true, NetworkValidators: checks}
}

// stringsWith returns a list of strings with the checks on its Elem.
func stringsWith(checks ...schema.NetworkValidator) *schema.Schema {
	elem := &schema.Schema{Type: schema.TypeString, NetworkValidators: checks}
	return &schema.Schema{Type: schema.TypeList, Required: true, Elem: elem}
}

// blocksWith returns a list of blocks with the checks on the list itself.
func blocksWith(elem *schema.Resource, checks ...schema.NetworkValidator) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Required: true, Elem: elem, NetworkValidators: checks}
}

func findSubnets(_ context.Context, meta any, _ []string) ([]string, error) {
	return meta.(*cloud).subnets, nil
}

// The subnets of a list must exist. An unknown one waits, and hides nothing.
func Example() {
	subnets := &schema.Schema{
		Type:     schema.TypeList,
		Required: true,
		Elem: &schema.Schema{
			Type:              schema.TypeString,
			NetworkValidators: []schema.NetworkValidator{validation.Exists("subnet", findSubnets)},
		},
	}
	printPlan("subnets", subnets, []any{"web", plantest.Unknown, "billing"})
	// Output: error at subnets[2]: subnet "billing" does not exist
}
