package eval

import (
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
)

func TestExists(t *testing.T) {
	users, subnetUsers := resourceType(field("peer", named(check.OpExists))), resourceType(field("peer", named(check.OpExists, "net")))
	a, b := net("a"), net("b")
	usesA, usesSubnet := attributes{"peer": "a"}, attributes{"net": "n", "peer": "a"}
	usesB := attributes{"peer": "b"}
	slow, failed := func(r *run) { r.api.latency = time.Second }, func(r *run) { r.NoteFailed() }
	runTable(t, users, "peer", map[string]row{
		"to be created":   {before: steps(planned(nets, nil, a), apiIsDown), next: usesA, want: "passes"},
		"created":         {before: steps(applied(nets, nil, a), apiIsDown), next: usesA, want: "passes"},
		"renamed":         {before: steps(applied(nets, b, a), apiIsDown), next: usesA, want: "passes"},
		"only in a state": {before: steps(inState(nets, a)), next: usesA, want: "rejected missing"},
		"planned by another alias of the account": {before: steps(inAnotherAlias(ownAccount, WillCreate, nets, a)), next: usesA, want: "passes"},
		"created by another alias of the account": {before: steps(inAnotherAlias(ownAccount, HasCreated, nets, a)), next: usesA, want: "passes"},
		"in a parent that is only planned": {
			before: steps(planned(nets, nil, net("n"))), of: subnetUsers, next: usesSubnet, want: "pending planned (provisional)", gate: "rejected missing (provisional)",
		},
		"the API has it":               {before: steps(apiHas("a")), next: usesA, want: "passes"},
		"the API has it in the parent": {before: steps(apiHas("n/a")), of: subnetUsers, next: usesSubnet, want: "passes"},
		"the API has it in another":    {before: steps(apiHas("m/a")), of: subnetUsers, next: usesSubnet, want: "rejected missing"},
		"a planned name is unknown":    {before: steps(planned(nets, nil, net(unknown))), next: usesA, want: "unsure not_yet"},
		"the API chooses a planned name": {
			before: steps(planned(resourceType(field("net", named(check.OpProvide))), nil, b)), next: usesA, want: "unsure not_yet",
		},
		"a planned name differs in case": {before: steps(planned(nets, nil, net("A"))), next: usesA, want: "unsure not_yet"},
		"planned by another account":     {before: steps(inAnotherAlias("other", WillCreate, nets, a)), next: usesA, want: "unsure not_yet"},
		"created by another account":     {before: steps(inAnotherAlias("other", HasCreated, nets, a)), next: usesA, want: "unsure not_yet"},
		"a literal in the configuration": {
			before: steps(inAnotherAlias("", LiteralInConfig, nets, a)), next: usesA, want: "unsure not_yet (provisional)", gate: "rejected missing (provisional)",
		},
		"no answer":                      {before: steps(apiIsDown), next: usesA, want: "unavailable unanswered"},
		"no answer, and an unknown name": {before: steps(planned(nets, nil, net(unknown)), apiIsDown), next: usesA, want: "unavailable unanswered"},
		"the API lacks it":               {before: steps(apiHas("b")), next: usesA, want: "rejected missing"},
		"only a kept answer lacks it":    {before: steps(planned(users, nil, usesB), apiHas("a")), next: usesA, want: "passes"},
		"a slow answer has rejected another value": {
			before: steps(slow, planned(users, nil, usesB), apiHas("a")), next: usesA, want: "passes",
		},
		"a slow answer has failed the plan": {
			before: steps(slow, planned(users, nil, usesB), failed, apiHas("a")), next: usesA, want: "rejected missing",
		},
		"a slow answer has failed the apply": {
			before: steps(slow, atTheGate, planned(users, nil, usesB), failed, apiHas("a")), next: usesA, want: "passes",
		},
		"a quick answer has failed the plan": {before: steps(planned(users, nil, usesB), failed, apiHas("a")), next: usesA, want: "passes"},
		"a kept answer has it":               {before: steps(apiHas("a"), planned(users, nil, usesA), apiHas()), next: usesA, want: "passes"},
		"a kept answer has it, but the run has deleted it since": {
			before: steps(apiHas("a"), planned(users, nil, usesA), applied(nets, a, nil), apiHas()), next: usesA, want: "rejected missing",
		},
	})
}
