package schema_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// cloud is the API client, and so the meta, of the provider in the examples.
type cloud struct{}

func (*cloud) HasImage(name string) bool { return name == "debian-12" || name == "debian-13" }

func (*cloud) Offers(zone, size string) bool { return zone == "east" || size == "small" }

func configureCloud(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
	return &cloud{}, nil
}

// cloudProvider returns a provider whose "cloud_instance" has the attributes and rules.
func cloudProvider(attributes map[string]*schema.Schema, rules ...schema.Rule) *schema.Provider {
	return &schema.Provider{
		ConfigureContextFunc: configureCloud,
		ResourcesMap:         map[string]*schema.Resource{"cloud_instance": cloudInstance(attributes, rules...)},
	}
}

func cloudInstance(attributes map[string]*schema.Schema, rules ...schema.Rule) *schema.Resource {
	return &schema.Resource{
		Schema: attributes, Rules: rules,
		CreateContext: schema.NoopContext, ReadContext: schema.NoopContext,
		UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
	}
}

// printPlan plans a new "cloud_instance", and prints the findings.
func printPlan(p *schema.Provider, config map[string]any) {
	printCase(plantest.Case{Provider: p, Resource: "cloud_instance", Config: config})
}

func printCase(c plantest.Case) {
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

func imageExists(_ string, v, meta any) (ws []string, es []error) {
	if !meta.(*cloud).HasImage(v.(string)) {
		es = append(es, fmt.Errorf("no image %q in this region", v))
	}
	return ws, es
}
