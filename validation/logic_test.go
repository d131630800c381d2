package validation_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	v "github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestLogic(t *testing.T) {
	rejected := func(texts ...string) (all []plantest.Match) {
		for _, text := range texts {
			all = append(all, plantest.Error("x", text))
		}
		return all
	}
	warned := func(text string) []plantest.Match { return []plantest.Match{plantest.Warning("x", text)} }
	unanswered, bug := warned("Reason: 503"), rejected("bug in the provider")
	// The engine tries out the SDK's own validators beforehand, but not this one.
	wrongType := v.Offline[string](func(i any, k string) ([]string, []error) { return v.IntAtLeast(1)(i, k) })
	for name, tc := range map[string]struct {
		check v.Check[string]
		want  []plantest.Match
	}{
		"AllOf reports all":            {v.AllOf(no("first"), yes, no("second")), rejected("first", "second")},
		"AllOf of nothing":             {v.AllOf[string](), nil},
		"AllOf survives a panic":       {v.AllOf(broken, no("other")), append(rejected("other"), bug...)},
		"AnyOf stops at a pass":        {v.AnyOf(no("a"), yes, broken), nil},
		"AnyOf keeps its warnings":     {v.AnyOf(v.AllOf(warn("dropped"), no("a")), warn("kept"), warn("later")), warned("kept")},
		"AnyOf lists the alternatives": {v.AnyOf(v.AllOf(no("A"), no("B")), v.AllOf(yes, no("D"))), rejected("one of these checks:\n  - A, and B\n  - D")},
		"AnyOf nests":                  {v.AnyOf(no("A"), v.AllOf(no("B"), v.AnyOf(no("C"), no("D")))), rejected("  - A\n  - B, and (C; or D)")},
		"AnyOf of nothing":             {v.AnyOf[string](), bug},
		"AnyOf without an answer":      {v.AnyOf(silent, no("a")), unanswered},
		"AnyOf passes all the same":    {v.AnyOf(silent, yes), nil},
		"a no outweighs no answer":     {v.AnyOf(v.AllOf(silent, no("A")), no("B")), rejected("A\n  - B")},
		"AnyOf shows a panic":          {v.AnyOf(broken, yes), bug},
		"wrong type before a pass":     {v.AnyOf(wrongType, yes), bug},
		"wrong type with diagnostics":  {v.AnyOf(v.OfflineDiag[string](v.ToDiagFunc(v.IntAtLeast(1))), yes), bug},
		"Not of a pass":                {v.Not(warn("dropped"), "must not be 100%"), rejected("must not be 100%")},
		"Not of a rejection":           {v.Not(no("a"), "m"), nil},
		"Not without an answer":        {v.Not(silent, "m"), unanswered},
		"Not of a wrong type":          {v.Not(wrongType, "m"), bug},
		"When it holds":                {v.When(yes, no("then")), rejected("then")},
		"When it does not":             {v.When(no("a"), broken), nil},
		"When without an answer":       {v.When(silent, no("then")), unanswered},
	} {
		t.Run(name, func(t *testing.T) { planWithoutPauses(t, rig.String(), tc.check, "v").Expect(t, tc.want...) })
	}
}

func TestNumericAlternatives(t *testing.T) {
	is := v.Offline[int]
	for name, tc := range map[string]struct {
		check     v.Check[int]
		good, bad []int
	}{
		"months": {v.AnyOf(is(v.IntBetween(1, 9)), is(v.IntInSlice([]int{12, 24, 36, 48, 60}))), []int{1, 9, 12, 60}, []int{0, 10, 13, 72}},
		"size":   {v.AnyOf(is(v.IntInSlice([]int{0})), is(v.IntAtLeast(10485760))), []int{0, 10485760}, []int{-1, 1, 10485759}},
		"period": {v.AnyOf(is(v.IntInSlice([]int{10, 30})), v.AllOf(is(v.IntAtLeast(60)), is(v.IntDivisibleBy(60)))), []int{10, 30, 60, 120}, []int{0, 20, 90}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, n := range tc.good {
				plan(t, &schema.Schema{Type: schema.TypeInt, Optional: true}, tc.check, n).Expect(t)
			}
			for _, n := range tc.bad {
				plan(t, &schema.Schema{Type: schema.TypeInt, Optional: true}, tc.check, n).Expect(t, plantest.Error("x", "\n  - expected x"))
			}
		})
	}
}

func TestOfflineAlternativesMakeNoCall(t *testing.T) {
	calls := &rig.Recorder{}
	source := v.AnyOf(
		v.Offline[string](v.StringInSlice([]string{"any"}, false)),
		v.Offline[string](v.IsCIDR),
		v.Offline[string](v.IsIPAddress),
		(&v.Kind[string]{Name: "group", BatchSize: 1, Find: finder(calls, "sg-1")}).Exists(),
	)
	plan(t, rig.Strings(schema.TypeList), v.Each(source), list{"any", "10.0.0.0/8", "10.0.0.1", "sg-1", "sg-2"}).
		Expect(t, plantest.Error("x[4]", `  - group "sg-2" does not exist`))
	calls.Expect(t, "sg-1", "sg-2")
}
