package framework_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// echo rejects every value, and so shows what it was given.
func echo[T any]() framework.Validator {
	return framework.Check(validation.Check[T](func(_ context.Context, v T, _ any) error { return fmt.Errorf("got <%v>", v) }))
}

func TestEveryAttributeAndBlockType(t *testing.T) {
	var (
		onObject = []validator.Object{echo[object]()}
		onList   = []validator.List{echo[[]any]()}
		onMap    = []validator.Map{echo[object]()}
		onSet    = []validator.Set{framework.Check(validation.Check[*schema.Set](func(_ context.Context, v *schema.Set, _ any) error {
			return fmt.Errorf("got <%v>", v.List())
		}))}
		inner  = attributes{"a": text()}
		nested = resourceschema.NestedAttributeObject{Attributes: inner}
		block  = resourceschema.NestedBlockObject{Attributes: inner}
		one    = object{"a": "v"}

		checkedNested = resourceschema.NestedAttributeObject{Attributes: inner, Validators: onObject}
		checkedBlock  = resourceschema.NestedBlockObject{Attributes: inner, Validators: onObject}
	)
	byPointer := echo[string]()
	for name, c := range map[string]struct {
		attribute resourceschema.Attribute
		block     resourceschema.Block
		value     any
		at, want  string
	}{
		"string":  {attribute: text(echo[string]()), value: "v", want: "v"},
		"pointer": {attribute: text(&byPointer), value: "v", want: "v"},
		"bool":    {attribute: resourceschema.BoolAttribute{Optional: true, Validators: []validator.Bool{echo[bool]()}}, value: false, want: "false"},
		"int32":   {attribute: resourceschema.Int32Attribute{Optional: true, Validators: []validator.Int32{echo[int]()}}, value: 3, want: "3"},
		"int64":   {attribute: resourceschema.Int64Attribute{Optional: true, Validators: []validator.Int64{echo[int]()}}, value: 0, want: "0"},
		"float32": {attribute: resourceschema.Float32Attribute{Optional: true, Validators: []validator.Float32{echo[float64]()}}, value: 0.5, want: "0.5"},
		"float64": {attribute: resourceschema.Float64Attribute{Optional: true, Validators: []validator.Float64{echo[float64]()}}, value: 2, want: "2"},
		"number":  {attribute: resourceschema.NumberAttribute{Optional: true, Validators: []validator.Number{echo[float64]()}}, value: 1.5, want: "1.5"},
		"dynamic": {attribute: resourceschema.DynamicAttribute{Optional: true, Validators: []validator.Dynamic{echo[string]()}}, value: "v", want: "v"},

		"list": {attribute: resourceschema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: onList}, value: []any{"v"}, want: "[v]"},
		"set":  {attribute: resourceschema.SetAttribute{Optional: true, ElementType: types.StringType, Validators: onSet}, value: []any{"v"}, want: "[v]"},
		"map":  {attribute: resourceschema.MapAttribute{Optional: true, ElementType: types.StringType, Validators: onMap}, value: one, want: "map[a:v]"},
		"object": {
			attribute: resourceschema.ObjectAttribute{Optional: true, AttributeTypes: map[string]attr.Type{"a": types.StringType}, Validators: onObject},
			value:     one, want: "map[a:v]",
		},

		"single nested": {attribute: resourceschema.SingleNestedAttribute{Optional: true, Attributes: inner, Validators: onObject}, value: one, want: "map[a:v]"},
		"list nested":   {attribute: resourceschema.ListNestedAttribute{Optional: true, NestedObject: nested, Validators: onList}, value: []any{one}, want: "[map[a:v]]"},
		"set nested":    {attribute: resourceschema.SetNestedAttribute{Optional: true, NestedObject: nested, Validators: onSet}, value: []any{one}, want: "[map[a:v]]"},
		"map nested":    {attribute: resourceschema.MapNestedAttribute{Optional: true, NestedObject: nested, Validators: onMap}, value: object{"k": one}, want: "map[k:map[a:v]]"},
		"single block":  {block: resourceschema.SingleNestedBlock{Attributes: inner, Validators: onObject}, value: one, want: "map[a:v]"},
		"list block":    {block: resourceschema.ListNestedBlock{NestedObject: block, Validators: onList}, value: []any{one}, want: "[map[a:v]]"},
		"set block":     {block: resourceschema.SetNestedBlock{NestedObject: block, Validators: onSet}, value: []any{one}, want: "[map[a:v]]"},

		"object of a list":       {attribute: resourceschema.ListNestedAttribute{Optional: true, NestedObject: checkedNested}, value: []any{one}, at: "[0]", want: "map[a:v]"},
		"object of a set":        {attribute: resourceschema.SetNestedAttribute{Optional: true, NestedObject: checkedNested}, value: []any{one}, want: "map[a:v]"},
		"object of a map":        {attribute: resourceschema.MapNestedAttribute{Optional: true, NestedObject: checkedNested}, value: object{"k": one}, want: "map[a:v]"},
		"object of a list block": {block: resourceschema.ListNestedBlock{NestedObject: checkedBlock}, value: []any{one}, at: "[0]", want: "map[a:v]"},
		"object of a set block":  {block: resourceschema.SetNestedBlock{NestedObject: checkedBlock}, value: []any{one}, at: "[0]", want: "map[a:v]"},
	} {
		t.Run(name, func(t *testing.T) {
			p := withAttributes(attributes{"x": c.attribute})
			if c.block != nil {
				p.resource = resourceschema.Schema{Blocks: blocks{"x": c.block}}
			}
			if err := p.verify(); err != nil {
				t.Error(err)
			}
			plan := plantest.Case{Resource: thing, Config: object{"x": c.value}}
			for _, plan.Server6 = range []tfprotov6.ProviderServer{p.server(), laterProcess(t, p)} {
				plantest.Plan(t, plan).Expect(t, plantest.Error("x"+c.at, "got <"+c.want+">"))
			}

			plan.Server6 = preflight.Wrap6(p.unwrapped(), preflight.Config{})
			plantest.Plan(t, plan).Expect(t, plantest.Warning("", forgotten))
		})
	}
}

func TestAnyDepth(t *testing.T) {
	byName := resourceschema.MapNestedAttribute{Optional: true, NestedObject: resourceschema.NestedAttributeObject{Attributes: attributes{
		"grant": resourceschema.SingleNestedAttribute{Optional: true, Attributes: attributes{"role": text(roleExists...)}},
	}}}
	p := testProvider{resource: resourceschema.Schema{Blocks: blocks{
		"team": resourceschema.ListNestedBlock{NestedObject: resourceschema.NestedBlockObject{Blocks: blocks{
			"access": resourceschema.SingleNestedBlock{Attributes: attributes{"users": byName}},
		}}},
	}}}
	grant := func(role any) object { return object{"grant": object{"role": role}} }
	findings := plantest.Plan(t, plantest.Case{Server6: laterProcess(t, p), Resource: thing, Config: object{"team": []any{
		object{"access": object{"users": object{"ann": grant("admin")}}},
		object{"access": object{"users": object{"bob": grant("amdin"), "cy": grant(plantest.Unknown), "di": grant(nil)}}},
	}}})
	findings.Expect(t, plantest.Error(`team[1].access.users["bob"].grant.role`, `role "amdin" does not exist`))
}

// withNestedData has a data source whose checks are in a block and in a nested attribute.
type withNestedData struct{ testProvider }

func (withNestedData) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return nestedData{} }}
}

type nestedData struct{ testDataSource }

func (nestedData) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	role := map[string]dataschema.Attribute{"role": dataschema.StringAttribute{Optional: true, Validators: roleExists}}
	resp.Schema.Attributes = map[string]dataschema.Attribute{"owner": dataschema.SingleNestedAttribute{Optional: true, Attributes: role}}
	resp.Schema.Blocks = map[string]dataschema.Block{"filter": dataschema.ListNestedBlock{NestedObject: dataschema.NestedBlockObject{Attributes: role}}}
}

func TestNestedPartsOfADataSource(t *testing.T) {
	p := withNestedData{}
	plantest.Plan(t, plantest.Case{
		Server6:    preflight.Wrap6(providerserver.NewProtocol6(p)(), framework.Config(p)),
		DataSource: thing,
		Config:     object{"owner": object{"role": "amdin"}, "filter": []any{object{"role": "raeder"}}},
	}).Expect(t, plantest.Error("owner.role", `"amdin" does not exist`), plantest.Error("filter[0].role", `"raeder" does not exist`))
}

func TestProvidesAndSeveralValidators(t *testing.T) {
	p := withAttributes(attributes{
		"name":   text(framework.Validator{Provides: "role"}, framework.Check(roles.Available())),
		"parent": text(roleExists...),
	})
	all := plantest.PlanAll(t,
		plantest.Case{Server6: p.server(), Resource: thing, Config: object{"name": "writer"}},
		plantest.Case{Resource: thing, Config: object{"name": "intern", "parent": "writer"}},
		plantest.Case{Resource: thing, Config: object{"name": "writer"}},
	)
	all[0].Expect(t)
	all[1].Expect(t)
	all[2].Expect(t, plantest.Error("name", "writer").WithCode("duplicate"))
}

func TestChecksByPathAddToThoseInTheSchema(t *testing.T) {
	p := withAttributes(attributes{"role": text(roleExists...), "other": text()})
	config := framework.Config(p)
	config.Resources = map[string]preflight.Checks{thing: {Attributes: map[string]preflight.Attribute{"other": preflight.Attribute(echo[string]())}}}
	plantest.Plan(t, plantest.Case{Server6: preflight.Wrap6(p.unwrapped(), config), Resource: thing, Config: object{"role": "amdin", "other": "v"}}).
		Expect(t, plantest.Error("role", "does not exist"), plantest.Error("other", "got <v>"))
}

func TestVerifyNamesMistakes(t *testing.T) {
	provides := framework.Validator{Provides: "role"}
	onDelete := func(class string) preflight.Checks {
		if class != "action" {
			return preflight.Checks{}
		}
		return preflight.Checks{Rules: []schema.Rule{{Name: "guard", On: schema.OnDelete, Check: func(context.Context, schema.RuleInput, any) error { return nil }}}}
	}
	for want, p := range map[string]testProvider{
		"resource test_thing: x: ": withAttributes(attributes{"x": text(echo[bool]())}),
		"Provides is set twice":    withAttributes(attributes{"x": text(provides, provides)}),
		"x is only computed":       withAttributes(attributes{"x": resourceschema.StringAttribute{Computed: true, Validators: roleExists}}),
		"x: " + nested:             withAttributes(attributes{"x": text(firstToPass{roleExists[0]})}),
		"only a resource can have": {role: []validator.String{provides}},
		"only a resource has":      {checks: onDelete},
	} {
		if err := p.verify(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
