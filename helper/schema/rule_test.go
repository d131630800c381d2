package schema_test

import (
	"context"
	"errors"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

func TestWhenARuleRuns(t *testing.T) {
	c := &rig.Recorder{}
	rule := schema.Rule{
		Name: "fits", Inputs: []string{"a"}, Optional: []string{"disk.0.size", "tags.a.b"}, Present: []string{"p", "d"},
		Check: func(_ context.Context, in schema.RuleInput, _ any) error {
			c.Note("%v,%v,%v,%v,%v", in.Get("a"), in.Get("disk.0.size"), in.Get("tags.a.b"), in.IsSet("p"), in.IsSet("d"))
			return nil
		},
	}
	disks := func(sizes ...any) (all list) {
		for _, size := range sizes {
			all = append(all, object{"size": size})
		}
		return all
	}
	for name, tc := range map[string]struct {
		config, state object
		want          []string
	}{
		"all set":            {object{"a": "1", "disk": disks(5), "tags": object{"a.b": "t"}, "p": "", "d": "x"}, nil, []string{"1,5,t,true,true"}},
		"only the needed":    {object{"a": "1"}, nil, []string{"1,0,,false,false"}},
		"needed is unset":    {object{"p": "x"}, nil, nil},
		"needed is unknown":  {object{"a": unknown}, nil, nil},
		"optional unknown":   {object{"a": "1", "disk": disks(unknown)}, nil, nil},
		"its block unknown":  {object{"a": "1", "disk": unknown}, nil, nil},
		"unread is unknown":  {object{"a": "1", "disk": disks(5, unknown)}, nil, []string{"1,5,,false,false"}},
		"unknown is present": {object{"a": "1", "p": unknown}, nil, []string{"1,0,,true,false"}},
		"unrelated update":   {object{"a": "1", "disk": disks(5, 7), "note": "new"}, object{"a": "1", "disk": disks(5, 6)}, nil},
		"input changed":      {object{"a": "2"}, object{"a": "1"}, []string{"2,0,,false,false"}},
		"input removed":      {object{"a": "1"}, object{"a": "1", "p": "x"}, []string{"1,0,,false,false"}},
		"block removed":      {object{"a": "1"}, object{"a": "1", "disk": disks(5)}, []string{"1,0,,false,false"}},
		"blocks reordered":   {object{"a": "1", "disk": disks(6, 5)}, object{"a": "1", "disk": disks(5, 6)}, []string{"1,6,,false,false"}},
	} {
		t.Run(name, func(t *testing.T) {
			if tc.state != nil {
				tc.state["d"] = "default"
			}
			plan(t, rig.Provider(rig.Attributes{
				"a": rig.String(), "p": rig.String(), "tags": rig.Strings(schema.TypeMap),
				"d":    edit(rig.String(), func(s *schema.Schema) { s.Default = "default" }),
				"disk": rig.Blocks(schema.TypeList, rig.Attributes{"size": {Type: schema.TypeInt, Optional: true}}),
			}, rule), tc.config, tc.state).Expect(t)
			c.Expect(t, tc.want...)
		})
	}
}

func TestRulesOnBlocks(t *testing.T) {
	c := &rig.Recorder{}
	rule := schema.Rule{Name: "differ", Inputs: []string{"a", "b"}, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
		if c.Note("%v%v", in.Get("a"), in.Get("b")); in.Get("a") != in.Get("b") {
			return nil
		}
		return errors.Join(errorf("first"), in.Blame("b", errorf("second")))
	}}
	provider := func(kind schema.ValueType) *schema.Provider {
		return rig.Provider(rig.Attributes{"x": rig.Blocks(kind, rig.Attributes{"a": rig.String(), "b": rig.String(), "c": rig.String()}, rule)})
	}
	ab := func(a, b any) object { return object{"a": a, "b": b} }

	plan(t, provider(schema.TypeList), object{"x": list{ab("1", "2"), ab("3", unknown), ab("4", "4"), ab("4", "4")}}, nil).Expect(t,
		plantest.Error("x[2].a", "first"), plantest.Error("x[2].b", "second"),
		plantest.Error("x[3].a", "first"), plantest.Error("x[3].b", "TF_PREFLIGHT_SKIP=test_thing.differ"))
	c.Expect(t, "12", "44")

	// No value is new, but both combinations are.
	plan(t, provider(schema.TypeSet), object{"x": list{ab("1", "4"), ab("3", "2")}}, object{"x": list{ab("1", "2"), ab("3", "4")}}).Expect(t)
	c.Expect(t, "14", "32")

	edited := list{object{"a": "1", "b": "1", "c": "new"}, object{"a": "2", "b": "2", "c": "new"}}
	plan(t, provider(schema.TypeSet), object{"x": edited}, object{"x": list{ab("1", "1"), ab("2", "2")}}).Expect(t)
	c.Expect(t)
}

func TestRuleOptions(t *testing.T) {
	rule := schema.Rule{Name: "Always-On", Inputs: []string{"a"}, Always: true, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
		return errorf("%v", in.Get("note"))
	}}
	config := object{"a": "1"}
	plan(t, rig.Provider(rig.Attributes{"a": rig.String()}, rule), config, config).
		Expect(t, plantest.Error("a", `the rule uses "note", which is not among its inputs`))

	t.Setenv("TF_PREFLIGHT_SKIP", "test_thing.always-on")
	plan(t, rig.Provider(rig.Attributes{"a": rig.String()}, rule), config, config).Expect(t)
}

func TestAnEmptyCollectionIsNotPresent(t *testing.T) {
	rule := schema.Rule{Name: "forbidden", Present: []string{"x"}, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
		if in.IsSet("x") {
			return errorf("not here")
		}
		return nil
	}}
	provider := func() *schema.Provider { return rig.Provider(rig.Attributes{"x": rig.Strings(schema.TypeSet)}, rule) }
	plan(t, provider(), object{"x": list{}}, nil).Expect(t)
	plan(t, provider(), object{"x": list{unknown}}, nil).Expect(t, plantest.Error("x", "not here"))
}

func TestARuleSeesANewCombinationOfOldValues(t *testing.T) {
	c := &rig.Recorder{}
	rule := schema.Rule{Name: "pair", Inputs: []string{"a", "b"}, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
		c.Note("%v %v", in.Get("a"), in.Get("b"))
		return nil
	}}
	ab := func(a, b string) object { return object{"a": a, "b": b} }
	state := object{"x": list{ab("gpu", "east"), ab("cpu", "west")}}
	for _, computed := range []bool{false, true} {
		for _, kind := range []schema.ValueType{schema.TypeList, schema.TypeSet} {
			for _, blocks := range []list{{ab("gpu", "west"), ab("gpu", "east")}, {ab("gpu", "west"), ab("cpu", "west")}, {ab("gpu", "west")}} {
				input := func() *schema.Schema {
					return &schema.Schema{Type: schema.TypeString, Optional: true, Computed: computed}
				}
				p := rig.Provider(rig.Attributes{"x": rig.Blocks(kind, rig.Attributes{"a": input(), "b": input()}, rule)})
				plan(t, p, object{"x": blocks}, state).Expect(t)
				c.Expect(t, "gpu west")
			}
		}
	}
}
