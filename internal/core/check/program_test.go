package check

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

var server = &value.Shape{Type: value.Object, Fields: []*value.Shape{
	{Type: value.String, Name: "image", Address: "image"},
	{Type: value.String, Name: "name", Address: "name"},
	{Type: value.Int, Name: "size", Address: "size"},
	{Type: value.List, Name: "tags", Address: "tags", Elem: &value.Shape{Address: "tags"}},
}}

func of[T any]() *Check { return &Check{Op: OpCall, Type: reflect.TypeFor[T](), Func: &Func{}} }

func on(attribute string, c *Check) *Check { return Group(OpField, attribute, c) }

func rule(name string, actions model.Action, inputs ...Input) *Check {
	do := func(context.Context, []Arg, *Change, PlannedObjects, any) error { return nil }
	return &Check{Op: OpRule, Name: name, Rule: &Rule{On: actions, Inputs: inputs, Do: do}}
}

func TestMistakes(t *testing.T) {
	for name, tc := range map[string]struct {
		part *Check
		want string
	}{
		"fits":                {on("size", of[int]()), ""},
		"fits the elements":   {on("tags", Group(OpEach, "", of[string]())), ""},
		"rule about a change": {rule("r", model.Delete), ""},
		"wrong type":          {on("image", of[int]()), "image: a Check[int] does not fit a value of type string"},
		"lacks Each":          {on("tags", of[string]()), "put it inside validation.Each"},
		"Each of a string":    {on("image", Group(OpEach, "", of[string]())), "Each needs a list, set or map"},
		"misspelt attribute":  {on("imgae", of[string]()), `did you mean "image"`},
		"parent is no name":   {on("name", &Check{Op: OpProvide, Parents: []Parent{{Attribute: "tags"}}}), "tags is a list of string, not a name"},
		"rule without inputs": {rule("r", 0), "it has no inputs"},
		"list without index":  {rule("r", 0, Input{Path: "tags.first"}), "an index must follow it"},
		"no such action":      {rule("r", 2*model.Delete), "its On is no combination"},
		"name of a rule":      {rule("a b", model.Delete), "must consist of letters"},
		"name is taken":       {rule("Image", model.Delete), "has the same name"},
	} {
		err := Mistakes(server, Group(OpAll, "", tc.part))
		if (err == nil) != (tc.want == "") || err != nil && !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want %q", name, err, tc.want)
		}
	}
}

func TestLogicHidesNoMistake(t *testing.T) {
	bound, _ := Bind(Group(OpAnyOf, "", of[string](), of[int]()), server.Field("image"), false)
	if bound.Op != OpMistake {
		t.Error("a first branch that passes would hide the second one's wrong type")
	}
}

func TestCompileListsWhatTheChecksNeed(t *testing.T) {
	p := Compile(server, Group(OpAll, "",
		on("name", &Check{Op: OpProvide, Name: "server", Parents: []Parent{{Attribute: "size"}}}),
		on("image", of[string]()),
		rule("tagged", model.Delete, Input{Path: "tags.0"}),
	))
	for field, tc := range map[string]struct{ got, want []string }{
		"Reads":   {p.Reads, []string{"image", "name", "size", "tags"}},
		"Tracked": {p.Tracked, []string{"name", "size"}},
		"Names":   {p.Names, []string{"image", "tagged"}},
	} {
		if !slices.Equal(tc.got, tc.want) {
			t.Errorf("%s = %q, want %q", field, tc.got, tc.want)
		}
	}
	if p.On != model.Delete || !p.Holds {
		t.Errorf("On = %v, Holds = %v", p.On, p.Holds)
	}
}

func TestADerivedAttributeWithoutChecksJudgesNothing(t *testing.T) {
	from := &Derived{From: []string{"image"}, Value: func([]Arg) any { return nil }}
	p := Compile(server, Group(OpAll, "",
		DeclareDerived("family", from, []*Check{{Op: OpProvide, Name: "family"}}),
		DeclareDerived("release", from, []*Check{of[string]()}),
	))
	if !slices.Equal(p.Judging, []string{"release"}) || !slices.Equal(p.Names, []string{"family", "release"}) {
		t.Errorf("Judging = %q, Names = %q", p.Judging, p.Names)
	}
}
