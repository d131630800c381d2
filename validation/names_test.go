package validation_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	v "github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestExists(t *testing.T) {
	// In a bubble the clock stands still while goroutines run, so batches are whole.
	synctest.Test(t, func(t *testing.T) {
		calls := &rig.Recorder{}
		find := finder(calls, "alpha", "beta")
		names := list{"alpha", "alpah", unknown, "beta", "zzz"}
		got := plan(t, rig.Strings(schema.TypeList), v.Each(rig.Kind("role", find).Exists()), names)
		got.Expect(t, plantest.Error("x[1]", `Did you mean "alpha"?`), plantest.Error("x[4]", `role "zzz" does not exist`))
		if strings.Contains(got[1].Detail, "Did you mean") {
			t.Errorf("a far name got a suggestion: %s", got[1].Detail)
		}
		calls.Expect(t, "alpah,alpha,beta,zzz")

		plan(t, rig.Strings(schema.TypeList), v.Each((&v.Kind[string]{Name: "role", BatchSize: 3, Find: find}).Exists()), names)
		calls.Expect(t, "alpah,alpha,beta", "zzz")
	})
}

func TestAnErrorFromFindIsNoVerdict(t *testing.T) {
	failing := func(context.Context, any, []string) ([]string, error) {
		return nil, errors.Join(errors.New("403"), errors.New("again"))
	}
	planWithoutPauses(t, rig.String(), rig.Kind("role", failing).Exists(), "a").Expect(t, plantest.Warning("x", "Reason: 403"))
	planWithoutPauses(t, rig.String(), rig.Kind("role", failing).Available(), "a").Expect(t, plantest.Warning("x", "Reason: 403"))
}

func TestAKindWithOnlyListAsksOnce(t *testing.T) {
	calls := &rig.Recorder{}
	images := &v.Kind[string]{Name: "image", List: func(context.Context, any) ([]string, error) {
		calls.Note("list")
		return []string{"debian-12", "ubuntu-24"}, nil
	}}
	r := rig.New(t, rig.Provider(rig.Attributes{"x": rig.String(images.Exists())}))
	for i, name := range []string{"ubunto-24", "debian-12", "ubuntu-24"} {
		errs := max(1-i, 0)
		diags := r.Plan(t.Context(), rig.Config{"x": cty.StringVal(name)})
		if len(diags) != errs || errs > 0 && !strings.Contains(diags[0].Detail, `Did you mean "ubuntu-24"?`) {
			t.Errorf("%s gave %v", name, rig.Summaries(diags))
		}
	}
	calls.Expect(t, "list")
}

// A check that wraps Exists depends on the plan, so its answer must not be kept.
func TestExistsInsideAnAuthorsCheck(t *testing.T) {
	calls := &rig.Recorder{}
	exists := rig.Kind("role", finder(calls)).Exists()
	r := rig.New(t, rig.Provider(rig.Attributes{
		"name": {Type: schema.TypeString, Optional: true, Provides: "role"},
		"x":    rig.String(v.Check[string](func(ctx context.Context, name string, meta any) error { return exists(ctx, name, meta) })),
	}))
	app := cty.StringVal("app")
	var got []string
	for _, config := range []rig.Config{{"x": app}, {"name": app}, {"x": app}} {
		got = append(got, fmt.Sprint(rig.Summaries(r.Plan(t.Context(), config))))
	}
	if diff := cmp.Diff([]string{`[ERROR: role "app" does not exist]`, "[]", "[]"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	calls.Expect(t, "app")
}

func TestNamesWithinParents(t *testing.T) {
	find := func(_ context.Context, _ any, parents, names []string) ([]string, error) {
		if strings.Join(parents, "/") == "main/public" {
			return []string{"users"}, nil
		}
		return nil, nil
	}
	parents := []v.Parent{{Kind: "database", Attribute: "db"}, {Kind: "schema", Attribute: "schema"}}
	run := func(c v.Check[string], config, state object) plantest.Findings {
		p := rig.Provider(rig.Attributes{"db": rig.String(), "schema": rig.String(), "x": rig.String(c)})
		return plantest.Plan(t, plantest.Case{Provider: p, Resource: rig.Type, Config: config, State: state})
	}
	in := func(db any) object { return object{"db": db, "schema": "public", "x": "users"} }
	tables := &v.Kind[string]{Name: "table", Parents: parents, FindIn: find}
	exists, available := tables.Exists(), tables.Available()

	run(exists, in("main"), nil).Expect(t)
	run(exists, in(unknown), nil).Expect(t)
	run(v.Not(exists, "pending is no pass"), in(unknown), nil).Expect(t)
	run(exists, in("other"), in("other")).Expect(t)
	run(exists, in("other"), in("main")).Expect(t, plantest.Error("x", `table "users" in schema "public" in database "other" does not exist`))
	run(available, in("other"), nil).Expect(t)
	run(available, in("main"), in("main")).Expect(t)
	run(available, in("main"), in("other")).Expect(t, plantest.Error("x", "already exists"))
}

func TestAnEmptyOptionalStringNamesNothing(t *testing.T) {
	exists := rig.Kind("role", finder(&rig.Recorder{})).Exists()
	plan(t, &schema.Schema{Type: schema.TypeString, Optional: true, Default: ""}, exists, nil).Expect(t)
	plan(t, &schema.Schema{Type: schema.TypeString, Required: true}, exists, "").Expect(t, plantest.Error("x", "does not exist"))
	plan(t, rig.Strings(schema.TypeList), v.Each(exists), list{""}).Expect(t, plantest.Error("x[0]", "does not exist"))
}

func TestParentsInBlocksAndFromTheState(t *testing.T) {
	calls := &rig.Recorder{}
	exists := (&v.Kind[string]{Name: "schema", Parents: []v.Parent{{Kind: "database", Attribute: "db"}}, FindIn: func(_ context.Context, _ any, parents, names []string) ([]string, error) {
		calls.Note("%s/%s", parents[0], names[0])
		return names, nil
	}}).Exists()
	pair := func() rig.Attributes {
		return rig.Attributes{"db": {Type: schema.TypeString, Optional: true, Computed: true}, "x": rig.String(exists)}
	}
	run := func(m rig.Attributes, config, state object) {
		plantest.Plan(t, plantest.Case{Provider: rig.Provider(m), Resource: rig.Type, Config: config, State: state}).Expect(t)
	}
	run(pair(), object{"x": "t"}, object{"db": "main", "x": "s"})
	calls.Expect(t, "main/t")
	run(rig.Attributes{"b": rig.Blocks(schema.TypeList, pair())},
		object{"b": list{object{"db": "b", "x": "s"}}}, object{"b": list{object{"db": "a", "x": "s"}, object{"db": "b", "x": "t"}}})
	calls.Expect(t, "b/s")

	// What cannot be judged yet stays so through an author's function.
	wrapped := v.Check[string](func(ctx context.Context, name string, meta any) error { return exists(ctx, name, meta) })
	block := rig.Attributes{"db": rig.String(), "x": rig.String(v.Not(wrapped, "pending is no pass"))}
	run(rig.Attributes{"b": rig.Blocks(schema.TypeList, block)}, object{"b": list{object{"db": unknown, "x": "s"}}}, nil)
}

func TestParentsInEnclosingBlocks(t *testing.T) {
	calls := &rig.Recorder{}
	parents := []v.Parent{{Kind: "region", Attribute: "region"}, {Kind: "database", Attribute: "db"}}
	exists := (&v.Kind[string]{Name: "table", Parents: parents, FindIn: func(_ context.Context, _ any, parents, names []string) ([]string, error) {
		for _, name := range names {
			calls.Note("%s/%s", strings.Join(parents, "/"), name)
		}
		return names, nil
	}}).Exists()
	grant := func(db any, table string) object { return object{"db": db, "on": list{object{"table": table}}} }
	in := func(region any, grants ...any) object { return object{"region": region, "db": "top", "grant": grants} }
	one := in("eu", grant("a", "t"))

	for name, c := range map[string]struct {
		config, state object
		asked         []string
	}{
		"the nearest gives each":  {one, nil, []string{"eu/a/t"}},
		"unknown at the top":      {in(unknown, grant("a", "t")), nil, nil},
		"unknown in between":      {in("eu", grant(unknown, "t")), nil, nil},
		"unchanged":               {one, one, nil},
		"changed at the top":      {in("us", grant("a", "t")), one, []string{"us/a/t"}},
		"changed in between":      {in("eu", grant("b", "t")), one, []string{"eu/b/t"}},
		"another block is added":  {in("eu", grant("a", "t"), grant("b", "u")), one, []string{"eu/b/u"}},
		"a hidden one is changed": {object{"region": "eu", "db": "other", "grant": one["grant"]}, one, nil},
		"moved to another block":  {in("eu", grant("a", "u")), in("eu", grant("a", "t"), grant("b", "u")), []string{"eu/a/u"}},
	} {
		for _, of := range []schema.ValueType{schema.TypeList, schema.TypeSet} {
			t.Run(name+" in a "+of.String(), func(t *testing.T) {
				on := rig.Blocks(of, rig.Attributes{"table": rig.String(exists)})
				p := rig.Provider(rig.Attributes{"region": rig.String(), "db": rig.String(), "grant": rig.Blocks(of, rig.Attributes{"db": rig.String(), "on": on})})
				plantest.Plan(t, plantest.Case{Provider: p, Resource: rig.Type, Config: c.config, State: c.state}).Expect(t)
				calls.Expect(t, c.asked...)
			})
		}
	}

	misspelt := rig.Attributes{"regoin": rig.String(), "on": rig.Blocks(schema.TypeList, rig.Attributes{"db": rig.String(), "table": rig.String(exists)})}
	if err := rig.Provider(misspelt).InternalValidate(); err == nil || !strings.Contains(err.Error(), `"regoin"`) {
		t.Errorf("got %v, want a hint at the attribute at the top", err)
	}
}

func TestANameInABlockIsProvidedInTheParentAtTheTop(t *testing.T) {
	tables := &v.Kind[string]{Name: "table", Parents: []v.Parent{{Kind: "database", Attribute: "db"}}, FindIn: func(context.Context, any, []string, []string) ([]string, error) {
		return nil, nil
	}}
	name := rig.String(tables.Available())
	name.Provides, name.ProvidesIn = "table", []string{"db"}
	p := rig.Provider(rig.Attributes{"db": rig.String(), "table": rig.Blocks(schema.TypeList, rig.Attributes{"name": name})})
	in := func(db string) object { return object{"db": db, "table": list{object{"name": "t"}}} }
	got := plantest.PlanAll(t,
		plantest.Case{Provider: p, Resource: rig.Type, Config: in("a")},
		plantest.Case{Resource: rig.Type, Config: in("b")},
		plantest.Case{Resource: rig.Type, Config: in("a")},
	)
	got[1].Expect(t)
	got[2].Expect(t, plantest.Error("table[0].name", "also claimed"))
}
