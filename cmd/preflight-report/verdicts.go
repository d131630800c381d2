package main

import (
	"cmp"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-report/internal/page"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

type namedVerdict struct {
	name string
	audit.Verdict
}

// writeVerdicts sets no limit on the number of checks.
func writeVerdicts(out *page.Page, r *audit.Result) {
	var checks, kinds []namedVerdict
	count := map[audit.Standing]int{}
	for key := range r.Checks {
		v := r.OfCheck(key)
		checks = append(checks, namedVerdict{key.String(), v})
		count[v.Standing]++
	}
	for name := range r.Kinds {
		kinds = append(kinds, namedVerdict{name, r.OfKind(name)})
	}
	out.Paragraph(words.Sprintf("%s proved, %d wrong, %d unproved", counted(count[audit.Proved], "check", "checks"), count[audit.Wrong], count[audit.Unproved]))
	writeVerdictTable(out, "Check", checks)
	writeVerdictTable(out, "Kind", kinds)
}

func writeVerdictTable(out *page.Page, title string, verdicts []namedVerdict) {
	slices.SortFunc(verdicts, func(a, b namedVerdict) int {
		return cmp.Or(cmp.Compare(a.Standing, b.Standing), cmp.Compare(a.name, b.name))
	})
	var rows []page.Row
	for _, v := range verdicts {
		rows = append(rows, page.Row{Name: v.name, Texts: []words.Text{words.Own(v.Standing.String()), words.Join(" ", v.Reason, v.Next)}})
	}
	if rows != nil {
		out.Table([]string{title, "Verdict", "Reason and next step"}, rows)
	}
}
