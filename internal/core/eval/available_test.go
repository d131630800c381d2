package eval

import "testing"

func TestAvailable(t *testing.T) {
	a, b := net("a"), net("b")
	runTable(t, nets, "name", map[string]row{
		"its own name":      {before: steps(apiHas("a")), prior: sizedNet("a", 1), next: sizedNet("a", 2), subject: Subject{Unchanged: true}, want: "pending own_name"},
		"nothing is known":  {before: steps(apiHas("a")), next: a, subject: Subject{Stateless: true}, want: "pending own_name"},
		"kept by another":   {before: steps(planned(nets, a, a)), next: a, want: "rejected duplicate"},
		"wanted by another": {before: steps(planned(nets, nil, a)), next: a, want: "rejected duplicate"},
		"wanted by another in a parent that the API chooses": {
			before: steps(planned(subnets, nil, a)), of: subnets, next: a, want: "unsure duplicate",
		},
		"wanted by another in another parent": {before: steps(planned(subnets, nil, subnet("m", "a"))), of: subnets, next: subnet("n", "a"), want: "passes"},
		"given up by another": {
			before: steps(apiHas("a"), planned(nets, a, b)), next: a, want: "unsure handover (provisional)", gate: "rejected taken (provisional)",
		},
		"given up by another, and free by the gate": {
			before: steps(apiHas("a"), planned(nets, a, nil)), next: a, want: "unsure handover (provisional)", after: steps(apiHas()), gate: "passes",
		},
		"in a state without a plan": {
			before: steps(apiHas("a"), inState(nets, a)), next: a, want: "pending own_name (provisional)", gate: "rejected taken (provisional)",
		},
		"in a state that is being read": {
			before: steps(apiHas("a"), beingRead(nets, a)), next: a, want: "pending own_name (open)", last: "passes", gate: "rejected taken (provisional)",
		},
		"in a parent that is only planned": {
			before: steps(apiHas("n/a"), planned(nets, nil, net("n"))), of: subnets, next: subnet("n", "a"),
			want: "pending planned (provisional)", gate: "rejected taken (provisional)",
		},
		"in an unknown parent":       {of: subnets, next: subnet(unknown, "a"), want: "pending unknown"},
		"given up by this run":       {before: steps(apiHas("a"), applied(nets, a, nil)), next: a, want: "passes"},
		"no answer":                  {before: steps(apiIsDown), next: a, want: "unavailable unanswered (provisional)", gate: "unavailable unanswered"},
		"the API lacks it":           {before: steps(apiHas("b")), next: a, want: "passes"},
		"only another parent has it": {before: steps(apiHas("m/a")), of: subnets, next: subnet("n", "a"), want: "passes"},
		"another alias gives it up": {
			before: steps(apiHas("a"), inAnotherAlias("", WillGiveUp, nets, a)), next: a,
			want: "unsure handover (provisional)", gate: "rejected taken (provisional)",
		},
		"another alias has given it up by the gate": {
			before: steps(apiHas("a"), inAnotherAlias("", WillGiveUp, nets, a)), next: a,
			want: "unsure handover (provisional)", after: steps(inAnotherAlias("", HasGivenUp, nets, a)), gate: "unsure taken (provisional)",
		},
		"its parent has just been deleted": {before: steps(apiHas("n/a"), applied(nets, net("n"), nil)), of: subnets, next: subnet("n", "a"), want: "unsure taken"},
		"its state lacks the name":         {before: steps(apiHas("a")), prior: attributes{"size": 1}, next: a, want: "unsure taken"},
		"it has moved with its parent": {
			before: steps(apiHas("m/a"), planned(nets, net("m"), net("m"))), of: subnets, prior: subnet("n", "a"), next: subnet("m", "a"), want: "pending own_name",
		},
		"the API has it": {
			before: steps(apiHas("a")), next: a, want: "rejected taken (open)", early: "open", last: "rejected taken", gate: "rejected taken (provisional)",
		},
		"the API has it, and its holder is read later": {
			before: steps(apiHas("a")), next: a, want: "rejected taken (open)", after: steps(inState(nets, a)), early: "passes",
		},
		"the API has it, and its holder's plan reports": {
			before: steps(apiHas("a")), next: a, want: "rejected taken (open)", after: steps(planned(nets, a, nil)), early: "passes",
		},
		"only a kept answer has it": {before: steps(apiHas("a"), planned(nets, nil, b), apiHas()), next: a, want: "passes"},
	})
}
