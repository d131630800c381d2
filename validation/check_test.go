package validation_test

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/customdiff"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	v "github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestMixingTypesDoesNotCompile(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "build", "./testdata/mixed").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "does not match inferred type") {
		t.Errorf("building gave %v:\n%s", err, out)
	}
}

func TestTypedCollections(t *testing.T) {
	joined := v.Check[[]string](func(_ context.Context, names []string, _ any) error { return errors.New(strings.Join(names, "+")) })
	plan(t, rig.Strings(schema.TypeSet), joined, list{"b", "a"}).Expect(t, plantest.Error("x", "a+b"))
	if err := joined.ValidateNetwork(t.Context(), list{"c", "d"}, nil); err == nil || err.Error() != "c+d" {
		t.Errorf("called directly, it gave %v", err)
	}
	if err := joined.ValidateNetwork(t.Context(), list{1}, nil); err == nil || !strings.Contains(err.Error(), "Check[[]string]") {
		t.Errorf("a list of int gave %v", err)
	}
}

func TestWithClientOfAnotherType(t *testing.T) {
	c := v.WithClient(func(context.Context, string, *testing.T) error { return nil })
	plan(t, rig.String(), c, "v").Expect(t, plantest.Error("x", "needs a meta of type *testing.T, but the provider's is string"))
}

func TestLiftedFunctionsKeepTheirPlace(t *testing.T) {
	online := v.Online[string](func(k string, value, meta any) ([]string, []error) {
		return []string{fmt.Sprint(k, " ", value, " ", meta)}, nil
	})
	plan(t, rig.Strings(schema.TypeList), v.Each(online), list{"a"}).Expect(t, plantest.Warning("x[0]", "x.0 a client"))
	plan(t, rig.Strings(schema.TypeMap), v.OfflineDiag[map[string]string](v.MapKeyLenBetween(1, 2)), object{"long.key": "v"}).
		Expect(t, plantest.Error(`x["long.key"]`, "Bad map key length"))
}

func TestNetworkFunc(t *testing.T) {
	calls := &rig.Recorder{}
	f := v.AllOf(rig.Kind("role", finder(calls, "a")).Exists(), warn("old")).NetworkFunc()
	p := rig.Provider(rig.Attributes{"x": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString, NetworkValidateFunc: f}}})
	plantest.Plan(t, plantest.Case{Provider: p, Resource: rig.Type, Config: object{"x": list{"a", "a"}}}).
		Expect(t, plantest.Warning("x[0]", "old"), plantest.Warning("x[1]", "old"))
	calls.Expect(t, "a")

	if ws, es := f("k", "b", nil); fmt.Sprint(ws, es) != `[old] [role "b" does not exist]` {
		t.Errorf("called directly, it gave %v, %v", ws, es)
	}
}

func TestValueFunc(t *testing.T) {
	run := func(c v.Check[string]) plantest.Findings {
		p := rig.Provider(rig.Attributes{"x": rig.String()})
		p.ResourcesMap[rig.Type].CustomizeDiff = customdiff.ValidateValue("x", c.ValueFunc())
		return plantest.Plan(t, plantest.Case{Provider: p, Resource: rig.Type, Config: object{"x": "v"}})
	}
	run(v.AllOf(warn("old"), silent)).Expect(t, plantest.Warning("", "old"), plantest.Warning("", "503"))
	run(rig.Kind("role", finder(&rig.Recorder{}, "v")).Available()).Expect(t) // it could be the resource's own
	run(no("wrong")).Expect(t, plantest.Error("", "wrong"))
}

func TestAnAuthorsCheckMayCallOurs(t *testing.T) {
	inner := v.Each(v.Offline[string](v.StringIsNotEmpty), silent)
	outer := v.Check[any](func(ctx context.Context, value, meta any) error { return inner(ctx, value, meta) })
	plan(t, rig.Strings(schema.TypeList), outer, list{""}).Expect(t, plantest.Error("x[0]", "empty string"), plantest.Warning("x[0]", "503"))
}
