package acceptance_test

import (
	"context"
	"errors"
	"regexp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/customdiff"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

const portClosed = "the port is closed"

var openPort validation.Check[string] = func(_ context.Context, port string, _ any) error {
	if port == "23" {
		return errors.New(portClosed)
	}
	return nil
}

// shapes has an attribute for each shape that a finding's path can have. All
// reject the port 23.
func shapes() *schema.Resource {
	ports := func(kind schema.ValueType) *schema.Schema { return many(kind, text(openPort)) }
	wholeMap := func(c schema.NetworkValidator) *schema.Schema {
		s := many(schema.TypeMap, text())
		s.NetworkValidators = []schema.NetworkValidator{c}
		return s
	}
	rule := func(kind schema.ValueType) *schema.Schema {
		return blocks(kind, attributes{"port": text(openPort), "map": ports(schema.TypeMap)})
	}
	inline := rule(schema.TypeList)
	inline.ConfigMode = schema.SchemaConfigModeAttr
	eachPort := validation.Each(openPort).ValueFunc()

	return managed("shapes", &schema.Resource{
		Schema: attributes{
			"map":           ports(schema.TypeMap),
			"keys":          wholeMap(validation.EachKey(openPort)),
			"offline":       wholeMap(validation.OfflineDiag[any](validation.MapValueMatch(regexp.MustCompile("^[^2]"), portClosed))),
			"list_of_maps":  many(schema.TypeList, ports(schema.TypeMap)),
			"list_of_lists": many(schema.TypeList, ports(schema.TypeList)),
			"rule":          rule(schema.TypeList),
			"rule_set":      rule(schema.TypeSet),
			"inline":        inline,
			"list_by_hand":  many(schema.TypeList, text()),
			"map_by_hand":   many(schema.TypeMap, text()),
		},
		CustomizeDiff: customdiff.All(
			customdiff.ValidateValue("list_by_hand", eachPort),
			customdiff.ValidateValue("map_by_hand", eachPort),
		),
	})
}
