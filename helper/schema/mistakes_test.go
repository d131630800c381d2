package schema_test

import (
	"context"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func passing[T any](context.Context, T, any) error { return nil }

func of[T any]() validation.Check[T] { return passing[T] }

func TestInternalValidateNamesMistakes(t *testing.T) {
	disk := func(rules ...schema.Rule) *schema.Schema {
		return rig.Blocks(schema.TypeList, rig.Attributes{"size": rig.String()}, rules...)
	}
	rule := func(name string, inputs ...string) schema.Rule {
		return schema.Rule{Name: name, Inputs: inputs, Check: passing[schema.RuleInput]}
	}
	for want, tc := range map[string]struct {
		x     *schema.Schema
		rules []schema.Rule
	}{
		"x: NetworkValidators[1] is nil":                                            {x: rig.String(of[string](), nil)},
		"x: NetworkValidators[0] is nil":                                            {x: rig.Strings(schema.TypeList, validation.Check[string](nil))},
		"x: a Check[int] does not fit a value of type string":                       {x: rig.String(of[int]())},
		"x: a Check[string] does not fit a value of type list of string":            {x: whole(rig.Strings(schema.TypeList), of[string]())},
		"x: a Check[[]int] does not fit a value of type set of string":              {x: whole(rig.Strings(schema.TypeSet), of[[]int]())},
		"x.size: a Check[bool] does not fit":                                        {x: whole(disk(), validation.Each(validation.Field("size", of[bool]())))},
		`x: there is no attribute "sise"; did you mean "size"?`:                     {x: whole(disk(), validation.Each(validation.Field("sise", of[string]())))},
		"put it inside Each":                                                        {x: whole(disk(), validation.Field("size", of[string]()))},
		"x: Each needs a list, set or map":                                          {x: rig.String(validation.Each(of[string]()))},
		"x: RequiredKeys needs a map":                                               {x: rig.String(validation.RequiredKeys("k"))},
		`a field of Unique: there is no attribute "name"`:                           {x: whole(disk(), validation.Unique("name"))},
		"x: AnyOf has no alternatives":                                              {x: rig.String(validation.AnyOf[string]())},
		"x: AnyOf was given a nil check":                                            {x: rig.String(validation.AnyOf(of[string](), nil))},
		"x: a validator of the wrong type":                                          {x: rig.String(validation.AnyOf(of[string](), validation.Offline[string](validation.IntAtLeast(1))))},
		"x: a role needs Find or List":                                              {x: rig.String(rig.Kind("role", nil).Exists())},
		"inside validation.Each or on Elem":                                         {x: whole(rig.Strings(schema.TypeSet), of[string]())},
		"within parents has no parent":                                              {x: rig.String((&validation.Kind[string]{Name: "schema", FindIn: func(context.Context, any, []string, []string) ([]string, error) { return nil, nil }}).Exists())},
		"x: Provides needs a string or":                                             {x: &schema.Schema{Type: schema.TypeBool, Optional: true, Provides: "port"}},
		"x: Derived belongs on the resource":                                        {x: edit(disk(), func(s *schema.Schema) { s.Elem.(*schema.Resource).Derived = map[string]schema.Derived{"d": {}} })},
		"x: ProvidesIn is set, but Provides is not":                                 {x: edit(rig.String(), func(s *schema.Schema) { s.ProvidesIn = []string{"note"} })},
		`parent of the schema: there is no attribute "not"`:                         {x: edit(rig.String(), func(s *schema.Schema) { s.Provides, s.ProvidesIn = "schema", []string{"not"} })},
		`rule "r": input "nte": there is no attribute "nte"; did you mean "note"?`:  {x: disk(), rules: []schema.Rule{rule("r", "nte")}},
		`x: rule "r": input "sz": there is no attribute "sz"; did you mean "size"?`: {x: disk(rule("r", "sz"))},
		"an index must follow it, as in x.0":                                        {x: disk(), rules: []schema.Rule{rule("r", "x.size")}},
		"put the rule on its block":                                                 {x: rig.Strings(schema.TypeSet), rules: []schema.Rule{rule("r", "x.0")}},
		`rule "a b": its Name must`:                                                 {x: disk(), rules: []schema.Rule{rule("a b", "x")}},
		`rule "r": it has no inputs`:                                                {x: disk(), rules: []schema.Rule{rule("r")}},
		`rule "r": its Check is nil`:                                                {x: disk(), rules: []schema.Rule{{Name: "r", Inputs: []string{"x"}}}},
		`rule "note": an attribute or another rule has the same name`:               {x: disk(), rules: []schema.Rule{rule("note", "x")}},
	} {
		t.Run(want, func(t *testing.T) {
			p := rig.Provider(rig.Attributes{"x": tc.x}, tc.rules...)
			if err := p.InternalValidate(); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), rig.Type) {
				t.Errorf("the provider gave %v", err)
			}
			if err := p.ResourcesMap[rig.Type].InternalValidate(nil, true); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the resource gave %v", err)
			}
		})
	}
}

func TestInternalValidateAcceptsWhatFits(t *testing.T) {
	p := rig.Provider(rig.Attributes{
		"any":    rig.String(of[any]()),
		"list":   edit(rig.Strings(schema.TypeList), func(s *schema.Schema) { s.NetworkValidators = checks{of[[]string](), of[[]any]()} }),
		"set":    edit(rig.Strings(schema.TypeSet), func(s *schema.Schema) { s.NetworkValidators = checks{of[[]string](), of[*schema.Set]()} }),
		"map":    edit(rig.Strings(schema.TypeMap), func(s *schema.Schema) { s.NetworkValidators = checks{of[map[string]string](), of[object]()} }),
		"blocks": whole(rig.Blocks(schema.TypeList, rig.Attributes{"a": rig.String()}), of[[]object]()),
		"copied": {Type: schema.TypeString, Computed: true, NetworkValidators: checks{of[int](), nil}},
	})
	if err := p.InternalValidate(); err != nil {
		t.Fatal(err)
	}
	plan(t, p, object{"any": "a", "list": list{"a"}, "set": list{"a"}, "map": object{"k": "a"}, "blocks": list{object{}}}, nil).Expect(t)

	p.Preflight.Mode = "sometimes"
	if err := p.InternalValidate(); err == nil || !strings.Contains(err.Error(), "on, warn, strict or off") {
		t.Errorf("a bad mode gave %v", err)
	}
}

func TestAMistakeIsReportedWhenPlanning(t *testing.T) {
	p := rig.Provider(rig.Attributes{"x": rig.String(of[int]()), "y": rig.String(&rig.Recorder{})})
	plan(t, p, object{"x": "v", "y": "bad"}, nil).Expect(t, plantest.Error("x", "bug in the provider"), plantest.Error("y", "no such thing"))
}

func TestAKindMustBeSpeltOneWay(t *testing.T) {
	find := func(context.Context, any, []string) ([]string, error) { return nil, nil }
	for kind, wrong := range map[string]bool{"iam role": false, "iam rule": false, "IAM role": true, "iam_roles": true} {
		err := rig.Provider(rig.Attributes{
			"name": {Type: schema.TypeString, Optional: true, Provides: "iam role"},
			"x":    rig.String(rig.Kind(kind, find).Exists()),
		}).InternalValidate()
		if wrong != (err != nil) || wrong && !strings.Contains(err.Error(), `is spelt "iam role" in resource test_thing`) {
			t.Errorf("%q gave %v", kind, err)
		}
	}
}
