package main

import (
	"cmp"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-report/internal/page"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

var stages = [...]string{audit.AtPlan: "at plan", audit.AtApply: "at apply", audit.AtBoth: "at plan and at apply", audit.AtUse: "when it was used"}

// section is a list of samples under one heading.
type section struct {
	title   string
	names   []words.Text
	samples []tally.Sample
}

// add leaves out an empty sample.
func (s *section) add(name words.Text, sample tally.Sample) {
	if sample.Count > 0 {
		s.names, s.samples = append(s.names, name), append(s.samples, sample)
	}
}

func (s *section) write(out *page.Page) {
	if len(s.names) > 0 {
		out.Heading(s.title)
	}
	for i, name := range s.names {
		writeSample(out, name, s.samples[i])
	}
}

// writeAudit sets no limit on the number of checks.
func writeAudit(out *page.Page, r *audit.Result) {
	alarms := section{title: "False alarms: rejected, and then applied"}
	falseWarnings := section{title: "False alarms of checks that only warn"}
	confirmations := section{title: "Confirmed rejections: an ExpectError will meet this wording"}
	var rows []page.Row
	confirmed := 0
	for _, key := range slices.SortedFunc(maps.Keys(r.Checks), func(a, b tally.Check) int { return cmp.Compare(a.String(), b.String()) }) {
		name, c := key.String(), r.Checks[key]
		confirmed += len(c.Confirmed)
		var reasons tally.Sample
		for _, reason := range c.Confirmed {
			reasons.Add(reason, tally.Place{})
		}
		confirmations.add(words.Outside(name), reasons)
		for stage, sample := range c.FalseAlarms {
			alarms.add(words.Sprintf("%s, %s", name, words.Own(stages[stage])), sample)
		}
		falseWarnings.add(words.Outside(name), c.FalseWarnings)
		if c.HasJudged() || c.Unanswered.Count > 0 {
			rows = append(rows, page.Row{Name: name, Counts: []int{c.FalseAlarmCount(), len(c.Confirmed), c.NotApplied, c.Passed, c.Warned, c.Unanswered.Count}})
		}
	}

	out.Heading("Audit")
	out.Paragraph(words.Sprintf("%s and %s in %s",
		counted(r.FalseAlarms(), "false alarm", "false alarms"),
		counted(confirmed, "confirmed rejection", "confirmed rejections"),
		counted(r.Applies, "applied change", "applied changes")))
	if r.Applies == 0 {
		out.Warning(words.Own("Nothing was applied, so no verdict was tested."))
	}
	if len(rows) > 0 {
		out.Table([]string{"Check", "False alarms", "Confirmed", "Not applied", "Passed", "Warned", "Unanswered"}, rows)
	}
	alarms.write(out)
	falseWarnings.write(out)
	confirmations.write(out)
	writeKinds(out, r.Kinds)
	writeUnflagged(out, r.Unflagged)
}

func writeKinds(out *page.Page, kinds map[string]*audit.Kind) {
	wrong := section{title: "Wrong answers of kinds"}
	unanswered := section{title: "Kinds whose probes got no answer"}
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		kind := kinds[name]
		wrong.add(words.Sprintf("%s did not find an object just created or renamed", name), kind.MissedNew)
		wrong.add(words.Sprintf("%s found a made-up key", name), kind.FoundMadeUp)
		wrong.add(words.Sprintf("%s still found the old name after a rename", name), kind.FoundRenamed)
		wrong.add(words.Sprintf("%s still found an object just deleted", name), kind.FoundDeleted)
		unanswered.add(words.Sprintf("%s, for a key that exists", name), kind.NoAnswerIfThere)
		unanswered.add(words.Sprintf("%s, for a key that is missing", name), kind.NoAnswerIfMissing)
	}
	wrong.write(out)
	unanswered.write(out)
}

func writeUnflagged(out *page.Page, byType map[string]*tally.Sample) {
	failures := section{title: "Failed applies that nothing flagged"}
	for _, name := range slices.Sorted(maps.Keys(byType)) {
		failures.add(words.Outside(name), *byType[name])
	}
	failures.write(out)
}
