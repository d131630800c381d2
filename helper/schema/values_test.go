package schema_test

import (
	"context"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
)

const sentinel = "74D93920-ED26-11E3-AC10-0800200C9A66"

type (
	object = map[string]any
	list   = []any
	checks = []schema.NetworkValidator
)

var unknown = plantest.Unknown

func plan(t *testing.T, p *schema.Provider, config, state object) plantest.Findings {
	t.Helper()
	return plantest.Plan(t, plantest.Case{Provider: p, Resource: rig.Type, Config: config, State: state})
}

func edit(s *schema.Schema, change func(*schema.Schema)) *schema.Schema {
	change(s)
	return s
}

func whole(s *schema.Schema, c schema.NetworkValidator) *schema.Schema {
	s.NetworkValidators = checks{c}
	return s
}

func scalar(of schema.ValueType, c schema.NetworkValidator) *schema.Schema {
	return &schema.Schema{Type: of, Optional: true, NetworkValidators: checks{c}}
}

type valueCase struct {
	x      *schema.Schema
	config any
	want   []string
}

// valueCases has the attribute "x" in each of the forms that is or is not checked.
func valueCases(c schema.NetworkValidator) map[string]valueCase {
	pair := func() rig.Attributes { return rig.Attributes{"a": rig.String(c), "b": rig.String(c)} }
	return map[string]valueCase{
		"string":       {rig.String(c), "a", []string{"a"}},
		"empty string": {rig.String(c), "", []string{""}},
		"false":        {scalar(schema.TypeBool, c), false, []string{"false"}},
		"zero":         {scalar(schema.TypeInt, c), 0, []string{"0"}},
		"unset":        {rig.String(c), nil, nil},
		"unknown":      {rig.String(c), unknown, nil},
		"default":      {edit(rig.String(c), func(s *schema.Schema) { s.Default = "d" }), nil, []string{"d"}},
		"default from the environment": {
			edit(scalar(schema.TypeInt, c), func(s *schema.Schema) { s.DefaultFunc = schema.EnvDefaultFunc("PREFLIGHT_TEST_UNSET", "7") }), nil, []string{"7"},
		},
		"no default after all": {
			edit(rig.String(c), func(s *schema.Schema) { s.DefaultFunc = schema.EnvDefaultFunc("PREFLIGHT_TEST_UNSET", nil) }), nil, nil,
		},
		"optional and computed":  {edit(rig.String(c), func(s *schema.Schema) { s.Computed = true }), nil, nil},
		"only computed":          {edit(rig.String(c), func(s *schema.Schema) { s.Optional, s.Computed = false, true }), nil, nil},
		"list elements":          {rig.Strings(schema.TypeList, c), list{"a", unknown, "c"}, []string{"a", "c"}},
		"set elements":           {rig.Strings(schema.TypeSet, c), list{"a", unknown, "c"}, []string{"a", "c"}},
		"map elements":           {rig.Strings(schema.TypeMap, c), object{"k.with.dots": "a", "u": unknown}, []string{"a"}},
		"unknown list":           {rig.Strings(schema.TypeList, c), unknown, nil},
		"whole list":             {whole(rig.Strings(schema.TypeList), c), list{"a", "c"}, []string{"[a c]"}},
		"empty list":             {whole(rig.Strings(schema.TypeList), c), list{}, []string{"[]"}},
		"partly unknown list":    {whole(rig.Strings(schema.TypeList), c), list{"a", unknown}, nil},
		"partly unknown set":     {whole(rig.Strings(schema.TypeSet), c), list{"a", unknown}, nil},
		"partly unknown map":     {whole(rig.Strings(schema.TypeMap), c), object{"k": "a", "u": unknown}, nil},
		"map of a bare type":     {whole(&schema.Schema{Type: schema.TypeMap, Optional: true, Elem: schema.TypeInt}, c), object{"k": 1}, []string{"map[k:1]"}},
		"list block":             {rig.Blocks(schema.TypeList, pair()), list{object{"a": "1", "b": unknown}, object{"b": "2"}}, []string{"1", "2"}},
		"set block":              {rig.Blocks(schema.TypeSet, pair()), list{object{"a": "1", "b": unknown}, object{"b": "2"}}, []string{"1", "2"}},
		"absent block":           {whole(rig.Blocks(schema.TypeList, pair()), c), nil, nil},
		"unknown dynamic block":  {whole(rig.Blocks(schema.TypeList, pair()), c), unknown, nil},
		"whole block":            {whole(rig.Blocks(schema.TypeList, rig.Attributes{"a": rig.String(), "n": {Type: schema.TypeInt, Optional: true}}), c), list{object{"a": "1"}}, []string{"[map[a:1 n:0]]"}},
		"default inside a block": {rig.Blocks(schema.TypeSet, rig.Attributes{"a": edit(rig.String(c), func(s *schema.Schema) { s.Default = "d" })}), list{object{}}, []string{"d"}},
		"attribute-mode block": {
			edit(rig.Blocks(schema.TypeList, pair()), func(s *schema.Schema) { s.ConfigMode = schema.SchemaConfigModeAttr }),
			list{object{"a": "1", "b": unknown}}, []string{"1"},
		},
		"block from a SchemaFunc": {
			&schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Resource{SchemaFunc: pair}}, list{object{"a": "1"}}, []string{"1"},
		},
	}
}

func TestWhatIsChecked(t *testing.T) {
	calls := &rig.Recorder{}
	for name, c := range valueCases(calls) {
		t.Run(name, func(t *testing.T) {
			plan(t, rig.Provider(rig.Attributes{"x": c.x}), object{"x": c.config}, nil).Expect(t)
			calls.Expect(t, c.want...)
		})
	}
}

// legacy writes a configuration as Resource.Diff takes it.
func legacy(v any) any {
	switch v := v.(type) {
	case list:
		out := slices.Clone(v)
		for i := range out {
			out[i] = legacy(out[i])
		}
		return out
	case object:
		out := object{}
		for key, entry := range v {
			if entry != nil {
				out[key] = legacy(entry)
			}
		}
		return out
	}
	if v == unknown {
		return sentinel
	}
	return v
}

func TestWhatIsCheckedWithoutRawConfig(t *testing.T) {
	calls := &rig.Recorder{}
	for name, c := range valueCases(calls) {
		t.Run(name, func(t *testing.T) {
			config := terraform.NewResourceConfigRaw(legacy(object{"x": c.config}).(object))
			if _, err := rig.Resource(rig.Attributes{"x": c.x}).SDK().Diff(t.Context(), nil, config, nil); err != nil {
				t.Fatal(err)
			}
			calls.Expect(t, c.want...)
		})
	}
}

func TestValuesSetByCustomizeDiff(t *testing.T) {
	calls := &rig.Recorder{}
	computed := func(s *schema.Schema) { s.Computed = true }
	for name, c := range map[string]struct {
		x             *schema.Schema
		config, state object
		customize     func(*schema.ResourceDiff) error
		want          []string
	}{
		"SetNew":           {rig.String(calls), object{}, nil, func(d *schema.ResourceDiff) error { return d.SetNew("x", "new") }, []string{"new"}},
		"over the config":  {rig.String(calls), object{"x": "bad"}, nil, func(d *schema.ResourceDiff) error { return d.SetNew("x", "new") }, []string{"new"}},
		"to the old value": {rig.String(calls), object{}, object{"x": "bad"}, func(d *schema.ResourceDiff) error { return d.SetNew("x", "bad") }, nil},
		"of a set":         {rig.Strings(schema.TypeSet, calls), object{}, object{"x": list{"a"}}, func(d *schema.ResourceDiff) error { return d.SetNew("x", list{"a", "b"}) }, []string{"b"}},
		"SetNewComputed":   {rig.String(calls), object{"x": "bad"}, nil, func(d *schema.ResourceDiff) error { return d.SetNewComputed("x") }, nil},
		"computed set":     {whole(rig.Strings(schema.TypeSet), calls), object{"x": list{"a"}}, nil, func(d *schema.ResourceDiff) error { return d.SetNewComputed("x") }, nil},
		"computed map":     {whole(rig.Strings(schema.TypeMap), calls), object{}, nil, func(d *schema.ResourceDiff) error { return d.SetNewComputed("x") }, nil},
		"Clear":            {rig.String(calls), object{"x": "bad"}, object{"x": "a"}, func(d *schema.ResourceDiff) error { return d.Clear("x") }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := rig.Provider(rig.Attributes{"x": edit(c.x, computed)})
			p.ResourcesMap[rig.Type].CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { return c.customize(d) }
			plan(t, p, c.config, c.state).Expect(t)
			calls.Expect(t, c.want...)
		})
	}
}

// ForceNew counts as an update of the attribute too, but sets no value.
func TestForceNewLeavesTheConfiguredValue(t *testing.T) {
	calls := &rig.Recorder{}
	r := rig.Resource(rig.Attributes{"x": edit(rig.Strings(schema.TypeList, calls), func(s *schema.Schema) { s.Computed = true })})
	r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { return d.ForceNew("x") }
	state := &terraform.InstanceState{ID: "id", Attributes: map[string]string{"x.#": "1", "x.0": "a"}}
	if _, err := r.SimpleDiff(t.Context(), state, terraform.NewResourceConfigRaw(object{"x": list{"b", sentinel}}), nil); err != nil {
		t.Fatal(err)
	}
	calls.Expect(t, "b")
}
