package plantest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

type object = map[string]any

// echoProvider rejects every value that it checks, quoting it.
func echoProvider() *schema.Provider {
	echo := func(_ string, v, _ any) ([]string, []error) { return nil, []error{fmt.Errorf("saw %#v", v)} }
	optional := func(kind schema.ValueType) *schema.Schema {
		return &schema.Schema{Type: kind, Optional: true, NetworkValidateFunc: echo}
	}
	element := &schema.Schema{Type: schema.TypeString, NetworkValidateFunc: echo}
	disk := &schema.Resource{Schema: map[string]*schema.Schema{"size": optional(schema.TypeInt)}}
	return &schema.Provider{
		Schema:               map[string]*schema.Schema{"region": optional(schema.TypeString)},
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return "client", nil },
		ResourcesMap: map[string]*schema.Resource{"test_thing": {
			CreateContext: schema.NoopContext, ReadContext: schema.NoopContext,
			UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
			Schema: map[string]*schema.Schema{
				"name":   optional(schema.TypeString),
				"public": optional(schema.TypeBool),
				"weight": optional(schema.TypeFloat),
				"zone":   {Type: schema.TypeString, Optional: true, ForceNew: true},
				"tags":   {Type: schema.TypeMap, Optional: true, Elem: element},
				"groups": {Type: schema.TypeSet, Optional: true, Elem: element},
				"disk":   {Type: schema.TypeList, Optional: true, Elem: disk},
				"inline": {Type: schema.TypeList, Optional: true, Elem: disk, ConfigMode: schema.SchemaConfigModeAttr},
			},
		}},
		DataSourcesMap: map[string]*schema.Resource{"test_thing": {
			ReadContext: schema.NoopContext,
			Schema:      map[string]*schema.Schema{"name": optional(schema.TypeString), "zone": optional(schema.TypeString)},
		}},
	}
}

func TestFindings(t *testing.T) {
	type matches = []plantest.Match
	type label string
	unknown, named := plantest.Unknown, object{"name": "a"}
	sawName := matches{plantest.Error("name", `saw "a"`)}
	for name, tc := range map[string]struct {
		plantest.Case
		want matches
	}{
		"nothing set": {},
		"primitives": {
			plantest.Case{Config: object{"name": label("a"), "public": false, "weight": 1.5}},
			matches{sawName[0], plantest.Error("public", "saw false"), plantest.Error("weight", "saw 1.5")},
		},
		"collections": {
			plantest.Case{Config: object{"tags": object{"a.b": "x", "u": unknown}, "groups": []any{"y", unknown}}},
			matches{plantest.Error(`tags["a.b"]`, `saw "x"`), plantest.Error("groups", `saw "y"`)},
		},
		"blocks": {
			plantest.Case{Config: object{"disk": []object{{"size": unknown}, {"size": uint8(2)}}, "inline": []object{{}, {"size": 3}}}},
			matches{plantest.Error("disk[1].size", "saw 2"), plantest.Error("inline[1].size", "saw 3")},
		},
		"unknown or null": {Case: plantest.Case{Config: object{"name": unknown, "disk": unknown, "tags": unknown, "weight": nil}}},
		"unchanged":       {Case: plantest.Case{State: named, Config: named}},
		"updated":         {plantest.Case{State: object{"name": "b"}, Config: named}, sawName},
		"ForceNew":        {plantest.Case{State: named, Config: object{"name": "a", "zone": "z"}}, sawName},
		"Replace":         {plantest.Case{State: named, Config: named, Replace: true}, sawName},
		"provider block":  {plantest.Case{ProviderConfig: object{"region": "r"}, Config: named}, matches{plantest.Error("region", `saw "r"`)}},
		"data source":     {plantest.Case{DataSource: "test_thing", Config: named}, sawName},
		"deferred read":   {Case: plantest.Case{DataSource: "test_thing", Config: object{"name": "a", "zone": unknown}}},
		"the SDK's own":   {plantest.Case{Config: object{"id": "x", "name": "a"}}, matches{plantest.Error("id", "Invalid or unknown key")}},
	} {
		t.Run(name, func(t *testing.T) {
			if tc.Provider = echoProvider(); tc.DataSource == "" {
				tc.Resource = "test_thing"
			}
			plantest.Plan(t, tc.Case).Expect(t, tc.want...)
		})
	}
}

func TestWrappedProvider(t *testing.T) {
	plantest.Plan(t, plantest.Case{
		Server:   schema.Wrap(echoProvider().SDK(), schema.Settings{Mode: "warn"}),
		Resource: "test_thing",
		Config:   object{"name": "a"},
	}).Expect(t, plantest.Warning("name", `saw "a"`))
}
