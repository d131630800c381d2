package schema_test

import (
	"context"
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func descriptions(into map[string]string, prefix string, block *tfprotov5.SchemaBlock) {
	into[prefix] = block.Description
	for _, a := range block.Attributes {
		into[prefix+"."+a.Name] = a.Description
	}
	for _, nested := range block.BlockTypes {
		descriptions(into, prefix+"."+nested.TypeName, nested.Block)
	}
}

func TestDescriptionsSayWhatIsChecked(t *testing.T) {
	find := func(context.Context, any, []string) ([]string, error) { return nil, nil }
	rule := func(name, input, description string) schema.Rule {
		return schema.Rule{Name: name, Description: description, Inputs: []string{input}, Check: passing[schema.RuleInput]}
	}
	p := rig.Provider(rig.Attributes{
		"name":  edit(rig.String(rig.Kind("thing", find).Available()), func(s *schema.Schema) { s.Description = "Its name" }),
		"only":  edit(rig.String(), func(s *schema.Schema) { s.Provides = "thing" }),
		"roles": rig.Strings(schema.TypeSet, rig.Kind("role", find).Exists()),
		"tags":  whole(rig.Strings(schema.TypeMap), validation.Field("team", of[string]())),
		"disk":  rig.Blocks(schema.TypeList, rig.Attributes{"type": rig.String(of[string]())}, rule("fits", "type", "")),
	}, rule("offered", "name", "The zone must offer it"))
	p.ResourcesMap[rig.Type].Derived = map[string]schema.Derived{"zone": {
		From: []string{"tags.place"}, Value: func(schema.RuleInput) any { return nil }, NetworkValidators: checks{rig.Kind("zone", find).Exists()},
	}}
	p.Schema = rig.Attributes{"region": rig.String(rig.Kind("region", find).Exists())}
	p.DataSourcesMap = map[string]*schema.Resource{rig.Type: {Schema: rig.Attributes{"role": rig.String(rig.Kind("role", find).Exists())}}}

	described := func() map[string]string {
		resp, err := p.GRPCProvider().GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
		if err != nil {
			t.Fatal(err)
		}
		all := map[string]string{}
		descriptions(all, "provider", resp.Provider.Block)
		descriptions(all, "resource", resp.ResourceSchemas[rig.Type].Block)
		descriptions(all, "data", resp.DataSourceSchemas[rig.Type].Block)
		maps.DeleteFunc(all, func(_, text string) bool { return text == "" })
		return all
	}
	if diff := cmp.Diff(map[string]string{"resource.name": "Its name"}, described()); diff != "" {
		t.Errorf("without opting in (-want +got):\n%s", diff)
	}
	p.Preflight.Describe = true
	if diff := cmp.Diff(map[string]string{
		"provider.region":    "Checked during plan. The region must exist. Skip it as `provider.region`.",
		"data.role":          "Checked during plan. The role must exist. Skip it as `test_thing.role`.",
		"resource":           "The rule `offered` is checked during plan. The zone must offer it. Skip it as `test_thing.offered`.",
		"resource.name":      "Its name. Checked during plan. No other thing may have this name. Skip it as `test_thing.name`.",
		"resource.roles":     "Checked during plan. The role must exist. Skip it as `test_thing.roles`.",
		"resource.tags":      "Checked during plan. Skip it as `test_thing.tags`. The `zone` in it is checked during plan. The zone must exist. Skip it as `test_thing.zone`.",
		"resource.disk":      "The rule `fits` is checked during plan. Skip it as `test_thing.fits`.",
		"resource.disk.type": "Checked during plan. Skip it as `test_thing.disk.type`.",
	}, described()); diff != "" {
		t.Errorf("descriptions (-want +got):\n%s", diff)
	}
}
