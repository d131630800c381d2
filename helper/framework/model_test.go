package framework_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"testing"

	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

type model struct {
	ID     types.String  `tfsdk:"id"`
	Name   types.String  `tfsdk:"name"`
	Role   types.String  `tfsdk:"role"`
	Public types.Bool    `tfsdk:"public"`
	Weight types.Float64 `tfsdk:"weight"`
}

func (m *model) String() string {
	if m == nil {
		return "none"
	}
	return fmt.Sprint(m.ID, m.Name, m.Role, m.Public, m.Weight)
}

func withRule(rule schema.Rule) testProvider {
	p := withAttributes(attributes{
		"id": resourceschema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
		"name": resourceschema.StringAttribute{
			Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
			Validators: []validator.String{framework.Validator{Provides: "role"}},
		},
		"role":   text(roleExists...),
		"public": resourceschema.BoolAttribute{Optional: true},
		"weight": resourceschema.Float64Attribute{Optional: true},
	})
	p.checks = func(class string) preflight.Checks {
		if class != "resource" {
			return preflight.Checks{}
		}
		return preflight.Checks{Rules: []schema.Rule{rule}}
	}
	return p
}

// showModels objects to every change, and so shows what it read.
var showModels = schema.Rule{
	Name: "show",
	On:   schema.OnCreate | schema.OnUpdate | schema.OnReplace | schema.OnDelete,
	Check: func(ctx context.Context, in schema.RuleInput, _ any) error {
		prior, err := framework.Prior[model](ctx, in)
		if err != nil {
			return err
		}
		planned, err := framework.Planned[model](ctx, in)
		if err != nil {
			return err
		}
		return fmt.Errorf("from %v to %v", prior, planned)
	},
}

func TestModels(t *testing.T) {
	stored := object{"id": "1", "name": "a", "weight": 2}
	for want, c := range map[string]plantest.Case{
		`from none to <unknown> <null> <null> <null> <null>`:  {},
		`from none to <unknown> "" <null> false 2.000000`:     {Config: object{"name": "", "public": false, "weight": 2}},
		`from "1" "a" <null> <null> 2.000000 to none`:         {State: stored, Delete: true},
		`<null> 2.000000 to "1" "a" <null> false <null>`:      {State: stored, Config: object{"name": "a", "public": false}},
		`<null> 2.000000 to <unknown> "b" <null> <null> 0.50`: {State: stored, Config: object{"name": "b", "weight": 0.5}},
	} {
		c.Server6, c.Resource = withRule(showModels).server(), thing
		plantest.Plan(t, c).Expect(t, plantest.Error("", want))
	}
}

func TestAPartialRuleSeesWhatIsNotThereYetAsUnknown(t *testing.T) {
	rule := showModels
	rule.Partial = true
	rule.Check = func(ctx context.Context, in schema.RuleInput, meta any) error {
		if name, _ := in.Planned("name"); name == "writer" {
			return nil
		}
		return showModels.Check(ctx, in, meta)
	}
	all := plantest.PlanAll(t,
		plantest.Case{Server6: withRule(rule).server(), Resource: thing, Config: object{"name": "writer"}},
		plantest.Case{Resource: thing, Config: object{"name": "a", "role": "writer", "public": plantest.Unknown}},
		plantest.Case{Resource: thing, Config: object{"name": "b", "role": "admin"}},
	)
	all[1].Expect(t, plantest.Error("", `to <unknown> "a" <unknown> <unknown> <null>`))
	all[2].Expect(t, plantest.Error("", `to <unknown> "b" "admin" <null> <null>`))
}

func TestARuleWaitsIfItsModelCannotHoldAnUnknownValue(t *testing.T) {
	type plain struct {
		ID     types.String `tfsdk:"id"`
		Name   *string      `tfsdk:"name"`
		Role   *string      `tfsdk:"role"`
		Public *bool        `tfsdk:"public"`
		Weight *float64     `tfsdk:"weight"`
	}
	p := withRule(schema.Rule{Name: "show", On: schema.OnCreate, Inputs: []string{"name"}, Check: func(ctx context.Context, in schema.RuleInput, _ any) error {
		_, err := framework.Planned[plain](ctx, in)
		return cmp.Or(err, errors.New("it was read"))
	}})
	plantest.Plan(t, plantest.Case{Server6: p.server(), Resource: thing, Config: object{"name": "a", "public": plantest.Unknown}}).Expect(t)
	plantest.Plan(t, plantest.Case{Server6: p.server(), Resource: thing, Config: object{"name": "a", "public": true}}).Expect(t, plantest.Error("name", "it was read"))
}

func TestARetiredValueThatAReplacementDropsHidesNoRule(t *testing.T) {
	p := withRule(schema.Rule{Name: "dry_run", On: schema.OnReplace, Check: func(context.Context, schema.RuleInput, any) error { return errors.New("refused") }})
	p.resource.Attributes["role"] = resourceschema.StringAttribute{
		Optional: true, Computed: true, Validators: roleExists, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
	}
	plantest.Plan(t, plantest.Case{Server6: p.server(), Resource: thing, State: object{"id": "1", "name": "a", "role": "retired"}, Config: object{"name": "b"}}).
		Expect(t, plantest.Error("", "refused"))
}

func TestMistakesInReadingAModel(t *testing.T) {
	withoutOn := schema.Rule{Name: "show", Inputs: []string{"name"}, Check: showModels.Check}
	wrongModel := schema.Rule{Name: "show", On: schema.OnCreate, Check: func(ctx context.Context, in schema.RuleInput, _ any) error {
		_, err := framework.Planned[struct{}](ctx, in)
		return err
	}}
	uncollected := preflight.Wrap6(withAttributes(attributes{"name": text()}).unwrapped(), preflight.Config{
		Resources: map[string]preflight.Checks{thing: {Rules: []schema.Rule{showModels}}},
	})
	for want, c := range map[string]plantest.Case{
		"so it must set On":                   {Server6: withRule(withoutOn).server()},
		"defines fields not found in struct":  {Server6: withRule(wrongModel).server()},
		"that framework.Config has collected": {Server6: uncollected},
	} {
		c.Resource, c.Config = thing, object{"name": "a"}
		findings := plantest.Plan(t, c)
		if len(findings) != 1 {
			t.Fatalf("got %v, want %q", findings, want)
		}
		findings.Expect(t, plantest.Error(findings[0].Path, want).WithCode("bug"))
	}
}
