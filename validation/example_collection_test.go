package validation_test

import (
	"context"
	"fmt"
	"log"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleEach() {
	subnets := &validation.Kind[string]{
		Name: "subnet",
		List: func(context.Context, any) ([]string, error) { return []string{"web"}, nil },
	}
	server := &schema.Resource{Schema: map[string]*schema.Schema{"subnets": {
		Type:              schema.TypeList,
		Required:          true,
		Elem:              &schema.Schema{Type: schema.TypeString},
		NetworkValidators: []schema.NetworkValidator{validation.Each(subnets.Exists())},
	}}}
	findings, err := plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"subnets": []any{"billing", plantest.Unknown, "web", "mail"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range findings {
		fmt.Println(finding)
	}
	// Output:
	// error at subnets[0]: subnet "billing" does not exist
	// error at subnets[3]: subnet "mail" does not exist
}

func ExampleEachKey() {
	noSpaces := validation.Offline[string](validation.StringDoesNotContainAny(" "))
	server := &schema.Resource{Schema: map[string]*schema.Schema{"tags": {
		Type:              schema.TypeMap,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{validation.EachKey(noSpaces)},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"tags": map[string]any{"team": "web", "cost centre": plantest.Unknown}},
	}))
	// Output: [error at tags: expected value of tags.cost centre to not contain any of " ", got cost centre] <nil>
}

func ExampleField() {
	subnets := &validation.Kind[string]{
		Name: "subnet",
		List: func(context.Context, any) ([]string, error) { return []string{"web"}, nil },
	}
	port := &schema.Resource{Schema: map[string]*schema.Schema{
		"subnet":  {Type: schema.TypeString, Required: true},
		"address": {Type: schema.TypeString, Optional: true},
	}}
	server := &schema.Resource{Schema: map[string]*schema.Schema{"port": {
		Type:              schema.TypeList,
		Required:          true,
		Elem:              port,
		NetworkValidators: []schema.NetworkValidator{validation.Each(validation.Field("subnet", subnets.Exists()))},
	}}}
	ports := []map[string]any{{"subnet": "web"}, {"subnet": "billing", "address": plantest.Unknown}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"port": ports},
	}))
	// Output: [error at port[1].subnet: subnet "billing" does not exist] <nil>
}

func ExampleRequiredKeys() {
	server := &schema.Resource{Schema: map[string]*schema.Schema{"tags": {
		Type:              schema.TypeMap,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{validation.RequiredKeys("owner", "business_unit")},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"tags": map[string]any{"owner": plantest.Unknown}},
	}))
	// Output: [error at tags: the key "business_unit" is required] <nil>
}

func ExampleUnique() {
	disk := &schema.Resource{Schema: map[string]*schema.Schema{
		"device": {Type: schema.TypeString, Required: true},
		"size":   {Type: schema.TypeInt, Required: true},
	}}
	server := &schema.Resource{Schema: map[string]*schema.Schema{"disk": {
		Type:              schema.TypeList,
		Required:          true,
		Elem:              disk,
		NetworkValidators: []schema.NetworkValidator{validation.Unique("device")},
	}}}
	disks := []map[string]any{
		{"device": "sda", "size": 10},
		{"device": "sdb", "size": 10},
		{"device": "sda", "size": 50},
	}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"disk": disks},
	}))
	// Output: [error at disk[2].device: device "sda" must be unique, but element 0 has the same] <nil>
}
