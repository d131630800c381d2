package framework_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// caseOf gives "role" a value in a type of the class, or in the provider block.
func caseOf(class, role string) plantest.Case {
	config := object{"role": role}
	return map[string]plantest.Case{
		"resource":  {Resource: thing, Config: config},
		"data":      {DataSource: thing, Config: config},
		"ephemeral": {EphemeralResource: thing, Config: config},
		"action":    {Action: thing, Config: config},
		"provider":  {Resource: thing, ProviderConfig: config},
	}[class]
}

var classes = []string{"resource", "data", "ephemeral", "action", "provider"}

func withRole(validators ...validator.String) testProvider {
	p := withAttributes(attributes{"role": text(validators...)})
	p.role = validators
	return p
}

// byPath has the checks of withRole(roleExists...).
func byPath() preflight.Config {
	checks := preflight.Checks{Attributes: map[string]preflight.Attribute{"role": {NetworkValidators: []schema.NetworkValidator{roles.Exists()}}}}
	types := map[string]preflight.Checks{thing: checks}
	return preflight.Config{Resources: types, DataSources: types, EphemeralResources: types, Actions: types, Provider: checks}
}

func TestEveryClass(t *testing.T) {
	checked, plain := withRole(roleExists...), withRole()
	for way, serve := range map[string]func(*plantest.Case){
		"in schemas":         func(c *plantest.Case) { c.Server6 = checked.server() },
		"in a later process": func(c *plantest.Case) { c.Server6 = laterProcess(t, checked) },
		"by path":            func(c *plantest.Case) { c.Server6 = preflight.Wrap6(plain.unwrapped(), byPath()) },
		"protocol 5": func(c *plantest.Case) {
			c.Server = preflight.Wrap5(providerserver.NewProtocol5(checked)(), framework.Config(checked))
		},
		"inside another wrapper": func(c *plantest.Case) { c.Server6 = preflight.Wrap6(checked.server(), preflight.Config{}) },
	} {
		for _, class := range classes {
			t.Run(way+"/"+class, func(t *testing.T) {
				sound, wrong := caseOf(class, "admin"), caseOf(class, "amdin")
				serve(&sound)
				serve(&wrong)
				plantest.Plan(t, sound).Expect(t)
				plantest.Plan(t, wrong).Expect(t, plantest.Error("role", `role "amdin" does not exist`))
			})
		}
	}
}

func TestConfigForgottenInEveryClass(t *testing.T) {
	for _, class := range classes[1:4] {
		t.Run(class, func(t *testing.T) {
			c := caseOf(class, "amdin")
			c.Server6 = preflight.Wrap6(testProvider{role: roleExists}.unwrapped(), preflight.Config{})
			warning := plantest.Warning("", forgotten)
			plantest.Plan(t, c).Expect(t, warning, warning) // one is for the provider block
		})
	}
}

func TestASkipEntryMayNameAClass(t *testing.T) {
	t.Setenv("TF_PREFLIGHT_SKIP", "action.test_thing.role")
	for class, want := range map[string][]plantest.Match{"action": nil, "ephemeral": {plantest.Error("role", "does not exist")}} {
		c := caseOf(class, "amdin")
		c.Server6 = withRole(roleExists...).server()
		plantest.Plan(t, c).Expect(t, want...)
	}
}

func TestRulesAndDerivedAttributesOfEveryClass(t *testing.T) {
	p := withRole()
	p.checks = func(class string) preflight.Checks {
		return preflight.Checks{
			Rules: []schema.Rule{{Name: "no_reader", Inputs: []string{"name"}, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
				if in.Get("name") == "reader" {
					return fmt.Errorf("this %s needs more than a reader", class)
				}
				return nil
			}}},
			Derived: map[string]schema.Derived{"name": {
				From:              []string{"role"},
				Value:             func(in schema.RuleInput) any { return strings.TrimPrefix(in.Get("role").(string), "roles/") },
				NetworkValidators: []schema.NetworkValidator{roles.Exists()},
			}},
		}
	}
	if err := p.verify(); err != nil {
		t.Error(err)
	}
	for _, class := range classes {
		for role, want := range map[string][]plantest.Match{
			"roles/admin":  nil,
			"roles/amdin":  {plantest.Error("role", `role "amdin" does not exist`)},
			"roles/reader": {plantest.Error("role", "this "+class+" needs more")},
		} {
			c := caseOf(class, role)
			c.Server6 = p.server()
			plantest.Plan(t, c).Expect(t, want...)
		}
	}
}

func TestARuleWithoutStateWaitsForAPlannedObject(t *testing.T) {
	p := withRole(roleExists...)
	p.resource.Attributes["name"] = text(framework.Validator{Provides: "role"})
	p.checks = func(string) preflight.Checks {
		return preflight.Checks{Rules: []schema.Rule{{Name: "asks", Inputs: []string{"role"}, Check: func(context.Context, schema.RuleInput, any) error {
			return errors.New("refused")
		}}}}
	}
	for _, class := range []string{"action", "ephemeral"} {
		all := plantest.PlanAll(t, plantest.Case{Server6: p.server(), Resource: thing, Config: object{"name": "new"}}, caseOf(class, "new"), caseOf(class, "admin"))
		all[1].Expect(t)
		all[2].Expect(t, plantest.Error("role", "refused"))
	}
}

func TestAProviderBlockIsNotToldToReferToAResource(t *testing.T) {
	p, c := withRole(roleExists...), caseOf("provider", "amdin")
	p.resource.Attributes["name"] = text(framework.Validator{Provides: "role"})
	c.Server6 = p.server()
	if got := plantest.Plan(t, c); len(got) != 1 || strings.Contains(got[0].Detail, "reference its resource") {
		t.Errorf("%#v", got)
	}
}

func TestAPanicCostsOnlyItsType(t *testing.T) {
	p := withRole(roleExists...)
	p.checks = func(class string) preflight.Checks {
		if class == "data" {
			panic("no client yet")
		}
		return preflight.Checks{}
	}
	c := caseOf("resource", "amdin")
	c.Server6 = p.server()
	plantest.Plan(t, c).Expect(t, plantest.Error("role", "does not exist"))

	c = caseOf("data", "admin")
	c.Server6 = p.server()
	plantest.Plan(t, c).Expect(t, plantest.Error("", "PreflightChecks method panicked").WithCode("bug"))
}

func TestStartUpCollectsNoType(t *testing.T) {
	var collected []string
	p := withRole()
	p.checks = func(class string) preflight.Checks {
		collected = append(collected, class)
		return preflight.Checks{}
	}
	c := caseOf("data", "admin")
	c.Server6 = p.server()
	plantest.Plan(t, c).Expect(t)
	if got := strings.Join(collected, " "); got != "provider data" {
		t.Errorf("collected %q", got)
	}
}
