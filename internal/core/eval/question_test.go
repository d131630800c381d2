package eval

import (
	"testing"
	"testing/synctest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

func TestNewOrTainted(t *testing.T) {
	objection := func(code outcome.Code) []outcome.Finding {
		return []outcome.Finding{{Kind: outcome.Rejected, Code: code, Check: "rule"}}
	}
	a := net("a")
	for name, test := range map[string]struct {
		ifNew, ifTainted []outcome.Finding
		after            []step
		early, last      string
	}{
		"no rule objects":                 {early: "passes", last: "passes"},
		"the state gets no plan":          {ifNew: objection("new"), ifTainted: objection("tainted"), early: "open", last: "rejected tainted"},
		"only a new resource is rejected": {ifNew: objection("new"), early: "open", last: "passes"},
		"the state gets a plan": {
			ifNew: objection("new"), ifTainted: objection("tainted"), after: steps(planned(nets, a, a)), early: "rejected new", last: "rejected new",
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			r, state := newRun(t), change{of: nets, prior: a}.state()
			old := r.Model.ReadBegun(state)
			r.Model.ReadEnded(old, state)
			subject, _ := r.plan(change{of: nets, next: net("b")}, Subject{})
			findings := r.NewOrTainted(subject.Record, old, test.ifNew, test.ifTainted)
			for _, step := range test.after {
				step(r)
			}
			early, last := r.lookAt(findings, false, []string{"rule"}), r.lookAt(findings, true, []string{"rule"})
			if early != test.early || last != test.last {
				t.Errorf("%s: %s and then %s, want %s and then %s", name, early, last, test.early, test.last)
			}
		})
	}
}

func TestOnlyATakenNameWarnsWhileAnotherRequestWaits(t *testing.T) {
	for want, before := range map[bool]step{true: apiHas("a"), false: beingRead(nets, net("a"))} {
		synctest.Test(t, func(t *testing.T) {
			r := newRun(t)
			before(r)
			_, findings := r.plan(change{of: nets, next: net("a")}, Subject{})
			if _, warns := Meanwhile(findings[0]); warns != want || findings[0].Question == nil {
				t.Errorf("%s: warns = %v", summarize(findings, []string{"name"}), warns)
			}
		})
	}
}
