package preflight_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The tables in this package run against every front end and protocol, so that those cannot drift apart.

type (
	object  = map[string]any
	paths   = map[string]preflight.Attribute
	rules   = []schema.Rule
	derived = map[string]schema.Derived
	wanted  = []plantest.Match
)

var (
	unknown = plantest.Unknown
	fails   = plantest.Error
	warns   = plantest.Warning
)

// thing is the schema of each type in the tables.
func thing() rig.Attributes {
	optional := func(t schema.ValueType) *schema.Schema { return &schema.Schema{Type: t, Optional: true} }
	disk := rig.Attributes{"type": rig.String(), "label": rig.String(), "key": {Type: schema.TypeString, Optional: true, Sensitive: true}}
	return rig.Attributes{
		"name": rig.String(), "image": rig.String(), "net": rig.String(), "label": rig.String(), "region": rig.String(),
		"zone":     {Type: schema.TypeString, Optional: true, ForceNew: true},
		"type":     {Type: schema.TypeString, Optional: true, Default: "small"},
		"tier":     {Type: schema.TypeString, Optional: true, Computed: true},
		"password": {Type: schema.TypeString, Optional: true, Sensitive: true},
		"token_wo": {Type: schema.TypeString, Optional: true, WriteOnly: true}, "token_wo_version": rig.String(),
		"size": optional(schema.TypeInt), "ratio": optional(schema.TypeFloat), "protected": optional(schema.TypeBool),
		"list": rig.Strings(schema.TypeList), "set": rig.Strings(schema.TypeSet), "map": rig.Strings(schema.TypeMap),
		"disk": rig.Blocks(schema.TypeList, disk), "volume": rig.Blocks(schema.TypeSet, disk),
	}
}

func checked(validators ...schema.NetworkValidator) preflight.Attribute {
	return preflight.Attribute{NetworkValidators: validators}
}

// fakeAPI is the meta. It has every name that starts with "old", and notes what it is asked.
type fakeAPI struct{ rig.Recorder }

func note(meta any, format string, args ...any) { meta.(*fakeAPI).Note(format, args...) }

func find(_ context.Context, meta any, names []string) (found []string, _ error) {
	for _, name := range names {
		if note(meta, "%s", name); strings.HasPrefix(name, "old") {
			found = append(found, name)
		}
	}
	return found, nil
}

// good rejects a value that contains "bad", and warns of one that contains "odd".
func good[T any]() validation.Check[T] {
	return func(_ context.Context, v T, meta any) error {
		switch note(meta, "%v", v); {
		case strings.Contains(fmt.Sprint(v), "bad"):
			return fmt.Errorf("%v is no good", v)
		case strings.Contains(fmt.Sprint(v), "odd"):
			return schema.Warning(fmt.Errorf("%v is strange", v))
		}
		return nil
	}
}

var (
	goodText = good[string]()
	net      = &validation.Kind[string]{Name: "net", Find: find}
	netPaths = paths{"name": {Provides: "net", NetworkValidators: []schema.NetworkValidator{net.Available()}}}
)

// change is one resource of a plan, by default a test_thing, and what it is told.
type change struct {
	typeName      string
	state, config object
	replace       bool
	want          wanted
}

// row is one plan. Its test_thing has the paths and rules, and a test_net provides a net.
type row struct {
	paths    paths
	rules    rules
	derived  derived
	netPaths paths
	netRules rules
	settings schema.Settings
	// block is the provider's configuration, and adjust, if set, edits its declaration.
	block  object
	adjust func(*fronts.Provider)
	plan   []change
	// asked, unless nil, is all that checks note, in any order.
	asked []string
	// countOnly compares only the numbers of findings.
	countOnly bool
}

var nothing = []string{}

func (r row) provider(api *fakeAPI) fronts.Provider {
	if r.netPaths == nil {
		r.netPaths = netPaths
	}
	return fronts.Provider{Meta: api, Settings: r.settings, Types: map[string]fronts.Type{
		"test_thing": {Attributes: thing(), Checks: preflight.Checks{Attributes: r.paths, Rules: r.rules, Derived: r.derived}},
		"test_net":   {Attributes: thing(), Checks: preflight.Checks{Attributes: r.netPaths, Rules: r.netRules}, InFramework: true},
		"test_image": {
			Attributes: rig.Attributes{"name": rig.String()}, Checks: preflight.Checks{Attributes: paths{"name": checked(goodText)}},
			ReadOnly: true, InFramework: true,
		},
	}}
}

func (c change) plantestCase(i int) plantest.Case {
	if c.typeName == "test_image" {
		return plantest.Case{DataSource: c.typeName, Config: c.config}
	}
	state := maps.Clone(c.state)
	if state != nil {
		state["type"], state["id"] = cmp.Or(state["type"], "small"), cmp.Or[any](state["id"], fmt.Sprint("id-", i))
	}
	return plantest.Case{Resource: cmp.Or(c.typeName, "test_thing"), State: state, Config: c.config, Replace: c.replace, Delete: c.config == nil}
}

func run(t *testing.T, table map[string]row) {
	t.Helper()
	for name, r := range table {
		for _, front := range fronts.All {
			t.Run(name+"/"+string(front), func(t *testing.T) {
				t.Parallel()
				r.check(t, front)
			})
		}
	}
}

// onEachFront runs the subtests one by one, so that they can set the environment.
func onEachFront(t *testing.T, name string, test func(*testing.T, fronts.Front)) {
	t.Helper()
	for _, front := range fronts.All {
		t.Run(path.Join(name, string(front)), func(t *testing.T) { test(t, front) })
	}
}

// check plans the row, and returns the findings of each change.
func (r row) check(t testing.TB, front fronts.Front) []plantest.Findings {
	t.Helper()
	var cases []plantest.Case
	for i, c := range r.plan {
		cases = append(cases, c.plantestCase(i))
	}
	cases[0].ProviderConfig = r.block
	api := &fakeAPI{}
	p := r.provider(api)
	if r.adjust != nil {
		r.adjust(&p)
	}
	server := p.Server(front)
	defer server.Stop(t)
	all := plantest.PlanAll(t, server.In(cases...)...)
	for i, got := range all {
		if want := r.plan[i].want; !r.countOnly {
			got.Expect(t, want...)
		} else if len(got) != len(want) {
			t.Errorf("got %v, want %d findings", got, len(want))
		}
	}
	if r.asked != nil {
		api.Expect(t, r.asked...)
	}
	return all
}

func creating(config object, want ...plantest.Match) change {
	return change{config: config, want: want}
}

func updating(state, config object, want ...plantest.Match) change {
	return change{state: state, config: config, want: want}
}

func keeping(state object, want ...plantest.Match) change { return updating(state, state, want...) }

func deleting(state object, want ...plantest.Match) change { return change{state: state, want: want} }

func (c change) of(typeName string) change {
	c.typeName = typeName
	return c
}

func (c change) byFlag() change {
	c.replace = true
	return c
}

func plan(changes ...change) []change { return changes }
