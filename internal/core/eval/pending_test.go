package eval

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
)

func TestARuleWaitsForTheObjectThatItNames(t *testing.T) {
	naming := func(r check.Rule) *check.Program {
		return resourceType(field("peer", named(check.OpExists)), objecting(r, "peer"))
	}
	seeing, partial := naming(check.Rule{Sees: []string{"net"}}), naming(check.Rule{Partial: true})
	inParent := resourceType(field("peer", named(check.OpExists, "net")), objecting(check.Rule{}, "peer"))
	a, larger, usesA, changesA := sizedNet("a", 1), sizedNet("a", 2), attributes{"peer": "a"}, attributes{"net": "a"}
	hasA := apiHas("a")
	const waits, runs = "pending planned (provisional)", "rejected rule"

	runTable(t, naming(check.Rule{}), "rule", map[string]row{
		"another alias changes it":            {before: steps(hasA, inAnotherAlias("", WillChange, nets, a)), next: usesA, want: waits},
		"another alias has changed it":        {before: steps(hasA, inAnotherAlias("", WillChange, nets, a), inAnotherAlias("", HasChanged, nets, a)), next: usesA, want: runs},
		"the account creates it":              {before: steps(inAnotherAlias(ownAccount, WillCreate, nets, a)), next: usesA, want: waits},
		"a resource Changes it":               {before: steps(hasA, planned(changers, nil, changesA)), next: usesA, want: waits, gate: runs + " (provisional)"},
		"a resource Changes some net":         {before: steps(hasA, planned(changers, nil, attributes{"net": unknown})), next: usesA, want: waits},
		"a resource Changes another net":      {before: steps(hasA, planned(changers, nil, attributes{"net": "b"})), next: usesA, want: runs},
		"a resource has changed it":           {before: steps(hasA, applied(changers, nil, changesA)), next: usesA, want: runs},
		"it is changed, and the rule sees it": {before: steps(hasA, planned(nets, a, larger)), of: seeing, next: usesA, want: runs},
		"a resource Changes it, and the rule sees it": {
			before: steps(hasA, planned(nets, a, a), planned(changers, nil, changesA)), of: seeing, next: usesA, want: waits,
		},
		"it is to be created":  {before: steps(planned(nets, nil, a)), next: usesA, want: waits, gate: runs + " (provisional)"},
		"it is to be changed":  {before: steps(hasA, planned(nets, a, larger)), next: usesA, want: waits},
		"its parent is new":    {before: steps(planned(nets, nil, net("n"))), of: inParent, next: attributes{"net": "n", "peer": "a"}, want: waits},
		"the rule is partial":  {before: steps(planned(nets, nil, a)), of: partial, next: usesA, want: runs},
		"it has been created":  {before: steps(applied(nets, nil, a)), next: usesA, want: runs},
		"it stays as it is":    {before: steps(hasA, planned(nets, a, a)), next: usesA, want: runs},
		"it is not in the run": {before: steps(hasA), next: usesA, want: runs},
	})
}
