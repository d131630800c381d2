package validation_test

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleEach() {
	subnets := &schema.Schema{
		Type:              schema.TypeList,
		Required:          true,
		Elem:              &schema.Schema{Type: schema.TypeString},
		NetworkValidators: []schema.NetworkValidator{validation.Each(validation.Exists("subnet", findSubnets))},
	}
	printPlan("subnets", subnets, []any{"billing", plantest.Unknown, "web", "mail"})
	// Output:
	// error at subnets[0]: subnet "billing" does not exist
	// error at subnets[3]: subnet "mail" does not exist
}

func ExampleEachKey() {
	noSpaces := validation.Offline[string](validation.StringDoesNotContainAny(" "))
	tags := &schema.Schema{
		Type:              schema.TypeMap,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{validation.EachKey(noSpaces)},
	}
	printPlan("tags", tags, map[string]any{"team": "web", "cost centre": plantest.Unknown})
	// Output: error at tags: expected value of tags.cost centre to not contain any of " ", got cost centre
}

func ExampleField() {
	port := &schema.Resource{Schema: map[string]*schema.Schema{
		"subnet":  {Type: schema.TypeString, Required: true},
		"address": {Type: schema.TypeString, Optional: true},
	}}
	subnetsExist := validation.Each(validation.Field("subnet", validation.Exists("subnet", findSubnets)))
	printPlan("port", blocksWith(port, subnetsExist), []map[string]any{
		{"subnet": "web"},
		{"subnet": "billing", "address": plantest.Unknown},
	})
	// Output: error at port[1].subnet: subnet "billing" does not exist
}

func ExampleRequiredKeys() {
	tags := &schema.Schema{
		Type:              schema.TypeMap,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{validation.RequiredKeys("owner", "business_unit")},
	}
	printPlan("tags", tags, map[string]any{"owner": plantest.Unknown})
	// Output: error at tags: the key "business_unit" is required
}

func ExampleUnique() {
	disk := &schema.Resource{Schema: map[string]*schema.Schema{
		"device": {Type: schema.TypeString, Required: true},
		"size":   {Type: schema.TypeInt, Required: true},
	}}
	printPlan("disk", blocksWith(disk, validation.Unique("device")), []map[string]any{
		{"device": "sda", "size": 10},
		{"device": "sdb", "size": 10},
		{"device": "sda", "size": 50},
	})
	// Output: error at disk[2].device: device "sda" must be unique, but element 0 has the same
}
