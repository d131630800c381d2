package eval

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

func TestEmpty(t *testing.T) {
	parents := resourceType(rule(check.Rule{On: model.Delete, Empty: named(check.OpExists, "name")}))
	n, a, b := net("n"), subnet("n", "a"), subnet("n", "b")
	const open = "warning not_empty (open)"
	runTable(t, parents, "rule", map[string]row{
		"just before the delete":          {before: steps(apiHas("n/a")), prior: n, subject: Subject{Final: true}, want: "pending other_action"},
		"it has no name":                  {before: steps(apiHas("/a")), prior: attributes{"size": 1}, want: "pending unset"},
		"no answer":                       {before: steps(apiIsDown), prior: n, want: "unsure unanswered"},
		"it has no child":                 {before: steps(apiHas("m/a")), prior: n, want: "passes"},
		"its children are deleted":        {before: steps(apiHas("n/a", "n/b"), planned(subnets, a, nil), planned(subnets, b, nil)), prior: n, want: "passes"},
		"its child moves":                 {before: steps(apiHas("n/a"), planned(subnets, a, subnet("m", "a"))), prior: n, want: "passes"},
		"another alias deletes its child": {before: steps(apiHas("n/a"), inAnotherAlias("", WillGiveUp, subnets, a)), prior: n, want: "passes"},
		"its child is deleted later":      {before: steps(apiHas("n/a")), prior: n, want: open, after: steps(planned(subnets, a, nil)), early: "passes"},
		"one child stays":                 {before: steps(apiHas("n/a", "n/b"), planned(subnets, a, nil)), prior: n, want: open, early: "open", last: "warning not_empty"},
		"only a kept answer has a child":  {before: steps(apiHas("n/a"), planned(subnets, nil, b), apiHas()), prior: n, want: "passes"},
	})
}
