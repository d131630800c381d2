package eval

import (
	"cmp"
	"context"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

func TestRecheck(t *testing.T) {
	withRule := func(on model.Action) *check.Program {
		return resourceType(field("name", named(check.OpAvailable)), field("peer", named(check.OpExists)), objecting(check.Rule{On: on}))
	}
	postponing := rule(check.Rule{On: model.Delete, Do: func(context.Context, []check.Arg, *check.Change, check.PlannedObjects, any) error {
		return outcome.AsError(outcome.NotRun(outcome.Postponed, outcome.One(outcome.Pending, "later")[0].Message)[0])
	}})
	a, b, doubted := net("a"), net("b"), attributes{"name": "b", "peer": "maybe"}
	const givesWay = "rejected taken (open), pending faulted (provisional)"

	runTable(t, withRule(model.Create|model.Update), "name rule", map[string]row{
		"a rule gives way to a value that still stands": {
			before: steps(apiHas("a")), next: a, want: givesWay, gate: "rejected taken (provisional), pending faulted",
		},
		"a rule runs once the value passes": {before: steps(apiHas("a")), next: a, want: givesWay, after: steps(apiHas()), gate: "rejected rule"},
		"a rule about an update gives way to a rejection": {
			before: steps(apiHas("a")), prior: b, next: a, want: givesWay, gate: "rejected taken (provisional), pending faulted",
		},
		"a rule about a create gives way to a warning": {
			before: steps(planned(nets, nil, net(unknown))), next: doubted, want: "pending faulted (provisional)", gate: "pending faulted",
		},
		"a rule about an update does not": {
			before: steps(planned(nets, nil, net(unknown))), prior: a, next: doubted, want: "pending faulted (provisional)", gate: "rejected rule",
		},
		"a finding that is certain is not looked at again": {next: a, want: "rejected rule", gate: "passes"},
		"a check may postpone itself in a plan":            {of: resourceType(postponing), prior: a, want: "pending postponed"},
		"but not before a delete": {
			of: resourceType(postponing), prior: a, subject: Subject{Final: true, AtStake: outcome.ByRule}, want: "unavailable unanswered",
		},
	})
}

func TestWhatACheckReads(t *testing.T) {
	for want, c := range map[string]*check.Check{
		"peer":      field("peer", named(check.OpExists)),
		"peer net":  field("peer", named(check.OpExists, "net")),
		"name size": objecting(check.Rule{}, "name", "size"),
		"all":       objecting(check.Rule{On: model.Create}, "name"),
	} {
		synctest.Test(t, func(t *testing.T) {
			_, findings := newRun(t).plan(change{of: resourceType(c), next: attributes{"name": "a", "net": "n", "peer": "p", "size": 1}}, Subject{})
			var keys []string
			for _, v := range outcome.Only(outcome.Rejected, findings)[0].Origin.Reads() {
				keys = append(keys, cmp.Or(v.FlatKey(), "all"))
			}
			if got := strings.Join(keys, " "); got != want {
				t.Errorf("it reads %s, want %s", got, want)
			}
		})
	}
}

// TestWhatIsAtStake pins the code by which a check without an answer is weighed at the gate.
func TestWhatIsAtStake(t *testing.T) {
	for code, want := range map[outcome.Code]outcome.Code{
		outcome.Planned: "", outcome.Faulted: "",
		outcome.OwnName: outcome.Taken, outcome.ChangesHands: outcome.Taken, outcome.Taken: outcome.Taken,
		outcome.OverQuota: outcome.OverQuota, outcome.ByRule: outcome.ByRule,
	} {
		if got := ProvisionalOf(outcome.Finding{Code: code}).atStake(); got != want {
			t.Errorf("%s: %q, want %q", code, got, want)
		}
	}
}
