package provider_test

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// probe has the shapes that the example lacks. Its checks reject every value,
// quoting it, so a plan shows exactly what was checked.
func probe() *schema.Provider {
	of := func(kind schema.ValueType, element any) *schema.Schema {
		return &schema.Schema{Type: kind, Optional: true, Elem: element}
	}
	checked := func(s *schema.Schema) *schema.Schema {
		s.NetworkValidateFunc = echo
		return s
	}
	text := func() *schema.Schema { return checked(of(schema.TypeString, nil)) }
	element := checked(&schema.Schema{Type: schema.TypeString})
	unchecked := &schema.Schema{Type: schema.TypeString}
	inner := &schema.Resource{Schema: map[string]*schema.Schema{"a": text(), "b": text()}}
	outer := &schema.Resource{Schema: map[string]*schema.Schema{"a": text(), "b": text(), "inner": of(schema.TypeList, inner)}}

	return &schema.Provider{
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return "client", nil },
		ResourcesMap: map[string]*schema.Resource{
			"probe_values": probeResource(map[string]*schema.Schema{
				"text":       text(),
				"flag":       checked(of(schema.TypeBool, nil)),
				"number":     checked(of(schema.TypeInt, nil)),
				"computed":   checked(&schema.Schema{Type: schema.TypeString, Optional: true, Computed: true}),
				"list":       of(schema.TypeList, element),
				"set":        of(schema.TypeSet, element),
				"map":        of(schema.TypeMap, element),
				"whole_list": checked(of(schema.TypeList, unchecked)),
				"whole_set":  checked(of(schema.TypeSet, unchecked)),
				"whole_map":  checked(of(schema.TypeMap, unchecked)),
				"list_block": of(schema.TypeList, outer),
				"set_block":  of(schema.TypeSet, outer),
				"attr_block": {Type: schema.TypeList, Optional: true, Elem: inner, ConfigMode: schema.SchemaConfigModeAttr},
			}),
			"probe_default": probeResource(map[string]*schema.Schema{
				"text": checked(&schema.Schema{Type: schema.TypeString, Optional: true, Default: "standard"}),
			}),
		},
	}
}

func probeResource(attributes map[string]*schema.Schema) *schema.Resource {
	return &schema.Resource{
		Schema:        attributes,
		CreateContext: schema.NoopContext, ReadContext: schema.NoopContext,
		UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
	}
}

func echo(_ string, v, _ any) ([]string, []error) {
	if v == "panic" {
		panic("on purpose")
	}
	if set, ok := v.(*schema.Set); ok {
		v = set.List()
	}
	return nil, []error{fmt.Errorf("saw %T(%v)", v, v)}
}
