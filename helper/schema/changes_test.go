package schema_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestOnlyChangesAreChecked(t *testing.T) {
	c := &rig.Recorder{}
	lower := func(s *schema.Schema) { s.StateFunc = func(v any) string { return strings.ToLower(v.(string)) } }
	anyCase := func(s *schema.Schema) {
		s.DiffSuppressFunc = func(_, old, new string, _ *schema.ResourceData) bool { return strings.EqualFold(old, new) }
	}
	computed := func(s *schema.Schema) { s.Computed = true }
	pair := func(of schema.ValueType, changes ...func(*schema.Schema)) *schema.Schema {
		a := rig.String(c)
		for _, change := range changes {
			change(a)
		}
		return rig.Blocks(of, rig.Attributes{"a": a, "b": rig.String(c), "id": {Type: schema.TypeString, Computed: true}})
	}
	ab := func(a, b string) object { return object{"a": a, "b": b} }
	for name, tc := range map[string]struct {
		x             *schema.Schema
		state, config any
		want          []string
	}{
		"unchanged":                          {rig.String(c), "a", "a", nil},
		"changed":                            {rig.String(c), "a", "b", []string{"b"}},
		"removed":                            {rig.String(c), "a", nil, nil},
		"newly false":                        {scalar(schema.TypeBool, c), nil, false, []string{"false"}},
		"unchanged default":                  {edit(rig.String(c), func(s *schema.Schema) { s.Default = "d" }), "d", nil, nil},
		"back to the default":                {edit(rig.String(c), func(s *schema.Schema) { s.Default = "d" }), "a", nil, []string{"d"}},
		"StateFunc":                          {edit(rig.String(c), lower), "a", "A", nil},
		"StateFunc, changed":                 {edit(rig.String(c), lower), "a", "B", []string{"B"}},
		"suppressed":                         {edit(rig.String(c), anyCase), "a", "A", nil},
		"not suppressed":                     {edit(rig.String(c), anyCase), "a", "B", []string{"B"}},
		"list, inserted":                     {rig.Strings(schema.TypeList, c), list{"a", "b"}, list{"n", "a", "b"}, []string{"n"}},
		"list, empty appended":               {rig.Strings(schema.TypeList, c), list{"a"}, list{"a", ""}, []string{""}},
		"list, reordered":                    {rig.Strings(schema.TypeList, c), list{"a", "b"}, list{"b", "a"}, nil},
		"list, beside an unknown":            {rig.Strings(schema.TypeList, c), list{"a", "b"}, list{"n", unknown, "b"}, []string{"n"}},
		"list, suppressed, moved":            {edit(rig.Strings(schema.TypeList, c), anyCase), list{"a"}, list{"n", "A"}, []string{"n"}},
		"whole list, reordered":              {whole(rig.Strings(schema.TypeList), c), list{"a", "b"}, list{"b", "a"}, []string{"[b a]"}},
		"whole set, shrunk":                  {whole(rig.Strings(schema.TypeSet), c), list{"a", "b"}, list{"a"}, []string{"[a]"}},
		"set, added":                         {rig.Strings(schema.TypeSet, c), list{"a", "b"}, list{"a", "b", "n"}, []string{"n"}},
		"set, beside an unknown":             {rig.Strings(schema.TypeSet, c), list{"a"}, list{"a", unknown, "n"}, []string{"n"}},
		"map, one entry":                     {rig.Strings(schema.TypeMap, c), object{"k.1": "a", "l": "b"}, object{"k.1": "n", "l": "b"}, []string{"n"}},
		"map, beside an unknown":             {rig.Strings(schema.TypeMap, c), object{"k": "a"}, object{"k": "a", "l": "n", "u": unknown}, []string{"n"}},
		"map keys":                           {whole(rig.Strings(schema.TypeMap), validation.EachKey(asCheck(c))), object{"k": "a"}, object{"k": "b", "l": "b"}, []string{"l"}},
		"list block, edited":                 {pair(schema.TypeList), list{ab("1", "2")}, list{ab("1", "n")}, []string{"n"}},
		"set block, edited":                  {pair(schema.TypeSet), list{ab("1", "2"), ab("3", "4")}, list{ab("1", "n"), ab("3", "4")}, []string{"n"}},
		"list block, inserted":               {pair(schema.TypeList), list{ab("1", "2")}, list{ab("1", "n"), ab("1", "2")}, []string{"1", "n"}},
		"list block, moved, edited":          {pair(schema.TypeList), list{ab("1", "2"), ab("3", "4")}, list{ab("3", "n"), ab("1", "m")}, []string{"m", "n"}},
		"set block, StateFunc":               {pair(schema.TypeSet, lower), list{ab("x", "2")}, list{ab("X", "2"), ab("m", "n")}, []string{"m", "n"}},
		"set block, suppressed":              {pair(schema.TypeSet, anyCase), list{ab("x", "2")}, list{ab("X", "2"), ab("m", "n")}, []string{"m", "n"}},
		"block with a computed id":           {pair(schema.TypeSet), list{object{"a": "1", "id": "7"}}, list{object{"a": "1"}, ab("m", "n")}, []string{"m", "n"}},
		"set block, optional and computed":   {pair(schema.TypeSet, computed), list{ab("1", "2"), ab("3", "4")}, list{ab("1", "4"), ab("3", "4")}, []string{"4"}},
		"beside a block that leaves it open": {pair(schema.TypeSet, computed), list{ab("1", "2")}, list{object{"b": "2"}, ab("1", "n")}, []string{"n"}},
		"set with its own hash": {edit(rig.Strings(schema.TypeSet, c), func(s *schema.Schema) {
			s.Set = func(v any) int { return schema.HashString(strings.ToLower(v.(string))) }
		}), list{"a"}, list{"A", "n"}, []string{"n"}},
		"always":             {rig.String(validation.Always(asCheck(c))), "a", "a", []string{"a"}},
		"always, in a block": {rig.Blocks(schema.TypeList, rig.Attributes{"a": rig.String(validation.Always(asCheck(c))), "b": rig.String(c)}), list{ab("1", "2")}, list{ab("1", "2")}, []string{"1"}},
	} {
		t.Run(name, func(t *testing.T) {
			plan(t, rig.Provider(rig.Attributes{"x": tc.x}), object{"x": tc.config, "note": "new"}, object{"x": tc.state}).Expect(t)
			c.Expect(t, tc.want...)
		})
	}
}

func TestWhatThePlanDoesNotChangeIsNotChecked(t *testing.T) {
	c := &rig.Recorder{}
	hashed := func() *schema.Schema {
		return edit(rig.String(c), func(s *schema.Schema) { s.StateFunc = func(v any) string { return "hash of " + v.(string) } })
	}
	defaulted := edit(rig.String(c), func(s *schema.Schema) { s.DefaultFunc = func() (any, error) { return "d", nil } })
	rule := schema.Rule{Name: "r", Optional: []string{"x", "y"}, Check: func(context.Context, schema.RuleInput, any) error {
		c.Note("rule")
		return nil
	}}
	// Under ignore_changes, the configuration has what the state has.
	for name, tc := range map[string]struct {
		x             *schema.Schema
		state, config object
	}{
		"hashed":                    {hashed(), object{"x": "h"}, object{"x": "h"}},
		"hashed, beside a change":   {hashed(), object{"x": "h"}, object{"x": "h", "y": "new"}},
		"hashed, in a block":        {whole(rig.Blocks(schema.TypeList, rig.Attributes{"a": hashed()}), c), object{"x": list{object{"a": "h"}}}, object{"x": list{object{"a": "h"}}}},
		"null with a default":       {defaulted, object{}, object{}},
		"zero for an imported null": {scalar(schema.TypeInt, c), object{}, object{"x": 0}},
	} {
		t.Run(name, func(t *testing.T) {
			plan(t, rig.Provider(rig.Attributes{"x": tc.x, "y": rig.String()}, rule), tc.config, tc.state).Expect(t)
			c.Expect(t)
		})
	}
}

func TestWriteOnlyIsCheckedWithItsCompanion(t *testing.T) {
	c := &rig.Recorder{}
	for name, tc := range map[string]struct {
		state, config object
		want          []string
	}{
		"create":             {nil, object{}, []string{"key"}},
		"no change":          {object{}, object{}, nil},
		"unrelated update":   {object{}, object{"note": "new"}, nil},
		"named after it":     {object{"token_wo_version": "1"}, object{"token_wo_version": "2"}, []string{"key"}},
		"tied, RequiredWith": {object{"rotation": "1"}, object{"rotation": "2"}, []string{"key"}},
	} {
		t.Run(name, func(t *testing.T) {
			tc.config["token_wo"] = "key"
			plan(t, rig.Provider(rig.Attributes{
				"token_wo":         edit(rig.String(c), func(s *schema.Schema) { s.WriteOnly = true }),
				"token_wo_version": rig.String(),
				"rotation":         edit(rig.String(), func(s *schema.Schema) { s.RequiredWith = []string{"token_wo"} }),
			}), tc.config, tc.state).Expect(t)
			c.Expect(t, tc.want...)
		})
	}
}

func TestReplacementChecksEverythingOnce(t *testing.T) {
	c := &rig.Recorder{}
	provider := func() *schema.Provider {
		return rig.Provider(rig.Attributes{
			"image": rig.String(c),
			"old":   rig.String(returning(schema.Warning(errorf("deprecated")))),
			"zone":  edit(rig.String(c), func(s *schema.Schema) { s.ForceNew = true }),
		})
	}
	state := object{"image": "bad", "zone": "a"}
	plan(t, provider(), object{"image": "bad", "zone": "b"}, state).Expect(t, plantest.Error("image", "no such thing"))
	c.Expect(t, "b", "bad")

	plantest.Plan(t, plantest.Case{Provider: provider(), Resource: rig.Type, Config: state, State: state, Replace: true}).
		Expect(t, plantest.Error("image", "no such thing"))

	// Terraform drops the second plan's warnings, so the first must have them.
	plan(t, provider(), object{"old": "x", "zone": "b"}, object{"old": "x", "zone": "a"}).Expect(t, plantest.Warning("old", "deprecated"))
}

func TestChangesWithoutRawState(t *testing.T) {
	c := &rig.Recorder{}
	state := &terraform.InstanceState{ID: "id", Attributes: map[string]string{"x.#": "1", "x.0": "bad", "y": "bad too"}}
	config := terraform.NewResourceConfigRaw(object{"x": list{"new", "bad"}, "y": "bad too"})
	r := rig.Resource(rig.Attributes{"x": rig.Strings(schema.TypeList, c), "y": rig.String(c)})
	if _, err := r.Diff(t.Context(), state, config, nil); err != nil {
		t.Fatal(err)
	}
	c.Expect(t, "new")
}

func TestAValueSuppressedOnCreateIsNotChecked(t *testing.T) {
	c := &rig.Recorder{}
	unused := func(s *schema.Schema) {
		s.DiffSuppressFunc = func(_, _, new string, _ *schema.ResourceData) bool { return new == "bad" }
	}
	plan(t, rig.Provider(rig.Attributes{
		"withheld": edit(rig.String(c), unused), "sent": edit(rig.String(c), unused), "empty": edit(rig.String(c), unused),
		"block": rig.Blocks(schema.TypeList, rig.Attributes{"a": edit(rig.String(c), unused), "b": rig.String(c)}),
	}), object{"withheld": "bad", "sent": "1", "empty": "", "block": list{object{"a": "bad", "b": "2"}}}, nil).Expect(t)
	c.Expect(t, "", "1", "2")
}
