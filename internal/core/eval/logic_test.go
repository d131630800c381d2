package eval

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
)

func TestLogicOverNames(t *testing.T) {
	exists, available := named(check.OpExists), named(check.OpAvailable)
	of := func(op check.Op, parts ...*check.Check) *check.Program {
		return resourceType(field("name", check.Group(op, "no", parts...)))
	}
	a := net("a")
	runTable(t, nil, "name", map[string]row{
		"any: the object would do":         {of: of(check.OpAnyOf, rejects, exists), next: a, want: "rejected missing"},
		"any: in either order":             {of: of(check.OpAnyOf, exists, rejects), next: a, want: "rejected missing"},
		"any: no branch has a code":        {of: of(check.OpAnyOf, rejects, rejects), next: a, want: "rejected invalid"},
		"any: the last branch may wait":    {before: steps(apiHas("a")), of: of(check.OpAnyOf, rejects, available), next: a, want: "rejected taken (open)"},
		"any: an earlier branch does not":  {before: steps(apiHas("a")), of: of(check.OpAnyOf, available, rejects), next: a, want: "rejected taken"},
		"any: only the last claims a name": {before: steps(planned(nets, nil, a)), of: of(check.OpAnyOf, available, rejects), next: a, want: "passes"},
		"not: it exists":                   {before: steps(apiHas("a")), of: of(check.OpNot, exists), next: a, want: "rejected invalid"},
		"not: it is missing":               {of: of(check.OpNot, exists), next: a, want: "passes"},
		"when: the name is taken":          {before: steps(apiHas("a")), of: of(check.OpWhen, available, rejects), next: a, want: "passes"},
		"when: no answer":                  {before: steps(apiIsDown), of: of(check.OpWhen, exists, rejects), next: a, want: "unavailable unanswered"},
	})
}
