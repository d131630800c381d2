package main

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-report/internal/page"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

const (
	// maxHeadlineTotals quotas fit in the first line. More get a section.
	maxHeadlineTotals = 3
	// maxGroups of a section are shown, so that the summary can be read as a comment.
	maxGroups = 20
)

// attention lists the outcomes that need it, the most urgent first.
var attention = []struct {
	outcome          reportfile.Outcome
	title, one, many string
}{
	{reportfile.Rejected, "Rejected", "rejected", "rejected"},
	{reportfile.Unanswered, "Unanswered", "unanswered", "unanswered"},
	{reportfile.Warned, "Warned", "with a warning", "with warnings"},
	{reportfile.Postponed, "Waiting for apply", "waits for apply", "wait for apply"},
	{reportfile.Skipped, "Skipped", "skipped", "skipped"},
}

func writeSummary(out *page.Page, t *tally.Tally) {
	if len(t.Off) > 0 {
		out.Warning(words.Sprintf("Checks were off in %d of %s.", len(t.Off), counted(len(t.Runs), "run", "runs")))
	}
	if len(t.NoClient) > 0 {
		out.Warning(words.Sprintf("The provider had no client in %d of %s, and could not ask its API.", len(t.NoClient), counted(len(t.Runs), "run", "runs")))
	}
	if len(t.Runs) == 0 {
		out.Warning(words.Own("The report has no outcome of any check."))
	}

	headline := []words.Text{counted(t.Values[reportfile.Passed], "value verified", "values verified")}
	for _, a := range attention {
		if n := t.Values[a.outcome]; n > 0 {
			headline = append(headline, counted(n, a.one, a.many))
		}
	}
	var totals []words.Text
	for _, total := range t.Totals() {
		totals = append(totals, describeTotal(total))
	}
	if len(totals) <= maxHeadlineTotals {
		headline, totals = append(headline, totals...), nil
	}
	out.Paragraph(words.Join(", ", headline...))

	for _, a := range attention {
		writeGroups(out, a.title, t.Groups(a.outcome))
	}
	writeList(out, "Quotas", totals)
}

func describeTotal(t tally.Total) words.Text {
	name := words.Outside(t.Name)
	if t.Scope != "" {
		name = words.Sprintf("%s (%s)", name, t.Scope)
	}
	// The decoder accepts only numbers for these, so they need no escaping.
	amounts := words.Own(t.Need.String() + " of " + t.Free.String())
	if t.Need == "" || t.Free == "" {
		amounts = words.Own("total not shown")
	}
	if t.Outcome != reportfile.Passed {
		amounts = words.Sprintf("%s (%s)", amounts, words.Own(string(t.Outcome)))
	}
	return words.Sprintf("%s: %s", name, amounts)
}

func writeGroups(out *page.Page, title string, groups []tally.Group) {
	if len(groups) == 0 {
		return
	}
	out.Heading(title)
	shown := min(len(groups), maxGroups)
	for _, g := range groups[:shown] {
		name := words.Outside(g.Check.String())
		if g.Code != "" {
			name = words.Sprintf("%s (%s)", name, g.Code)
		}
		writeSample(out, name, g.Sample)
	}
	others := 0
	for _, g := range groups[shown:] {
		others += g.Count
	}
	if others > 0 {
		out.Item(words.Sprintf("and %d more, of other checks or codes", others))
	}
}
