package eval

import (
	"context"
	"errors"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// seeing returns a type with a rule that objects unless the plan passes the test.
func seeing(passes func(check.PlannedObjects) bool) *check.Program {
	do := func(_ context.Context, _ []check.Arg, _ *check.Change, plan check.PlannedObjects, _ any) error {
		if passes(plan) {
			return nil
		}
		return errors.New("no")
	}
	return resourceType(rule(check.Rule{Sees: []string{"net"}, Do: do}, "name"))
}

func TestARuleThatSeesThePlan(t *testing.T) {
	needsLargeNet := seeing(func(plan check.PlannedObjects) bool {
		shown, ok := plan.Object("net", "a", nil)
		return ok && len(shown.Exposed) == 1 && shown.Exposed[0].Value.Text() == "9"
	})
	needsNoNet := seeing(func(plan check.PlannedObjects) bool {
		all := plan.Objects("net", nil)
		return len(all) == 0 || all[0].Action == model.Delete
	})
	small, large, own := sizedNet("a", 1), sizedNet("a", 9), net("own")
	const open = "rejected rule (open)"

	runTable(t, needsLargeNet, "rule", map[string]row{
		"it does not object": {before: steps(planned(nets, small, large)), next: own, want: "passes"},
		"nothing is known":   {next: own, subject: Subject{Stateless: true}, want: "pending unknown"},
		"its object is changed out of sight": {
			before: steps(planned(nets, small, small), planned(changers, nil, attributes{"net": "a"})), next: own,
			want: "pending planned (provisional)", gate: "rejected rule (provisional)",
		},
		"its object is planned by another alias": {before: steps(inAnotherAlias("", WillCreate, nets, large)), next: own, want: "pending planned (provisional)"},
		"its object's plan is known":             {before: steps(planned(nets, nil, small)), next: own, want: "rejected rule"},
		"a later plan makes it pass":             {next: own, want: open, after: steps(planned(nets, nil, large)), early: "passes", gate: "passes"},
		"a later plan confirms it":               {next: own, want: open, after: steps(planned(nets, nil, small)), early: "rejected rule", gate: "rejected rule"},
		"an unknown name may be its object's": {
			before: steps(planned(nets, nil, sizedNet(unknown, 9))), next: own, want: open, early: "open", last: "unsure rule", gate: "rejected rule (provisional)",
		},
		"a state that it objects to may be tainted": {before: steps(inState(nets, small)), of: needsNoNet, next: own, want: open, last: "unsure rule"},
		"a list may always change":                  {before: steps(planned(nets, nil, small)), of: needsNoNet, next: own, want: open, last: "rejected rule"},
		"nothing comes":                             {next: own, want: open, early: "open", last: "rejected rule", gate: "rejected rule (provisional)"},
	})
}
