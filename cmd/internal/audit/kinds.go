package audit

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

// addDeclared joins the declarations of a check, which two fronts or two test processes may both give.
func (r *Result) addDeclared(line *reportfile.Line) {
	key := tally.CheckOf(line)
	for _, key.Name = range line.Checks {
		r.check(key)
	}
	for _, d := range line.Declarations {
		key.Name = d.Check
		if old := r.check(key).Declaration; old != nil {
			d.Kinds = slices.Compact(slices.Sorted(slices.Values(slices.Concat(old.Kinds, d.Kinds))))
			d.Exists, d.Available, d.Warns = d.Exists || old.Exists, d.Available || old.Available, d.Warns && old.Warns
		}
		r.check(key).Declaration = &d
		for _, name := range d.Kinds {
			entry(r.Kinds, name)
		}
	}
	for _, name := range line.Provides {
		r.provided[name] = true
	}
}

func (r *Result) addProbe(line *reportfile.Line) {
	key := line.Key
	if key == "" && line.Action == "delete" {
		key = reportfile.OldKey
	} else if key == "" {
		key = reportfile.NewKey
	}
	kind, place := entry(r.Kinds, line.Kind), tally.Place{Name: line.Name}
	count := func(right *int, wrong *tally.Sample) {
		if line.Failed {
			wrong.Add(line.Type, place)
		} else {
			*right++
		}
	}
	switch {
	case line.Outcome == reportfile.Skipped:
		kind.declined = true
	case line.Outcome == reportfile.Unanswered && (key == reportfile.NewKey || key == reportfile.NamedKey):
		kind.NoAnswerIfThere.Add(line.Reason, place)
	case line.Outcome == reportfile.Unanswered:
		kind.NoAnswerIfMissing.Add(line.Reason, place)
	case key == reportfile.NewKey:
		count(&kind.foundNew, &kind.MissedNew)
	case key == reportfile.OldKey && line.Action == "delete":
		count(&kind.missedDeleted, &kind.FoundDeleted)
	case key == reportfile.OldKey:
		count(&kind.missedRenamed, &kind.FoundRenamed)
	case key == reportfile.MadeUpKey:
		count(&kind.missedMadeUp, &kind.FoundMadeUp)
	case key == reportfile.NamedKey && !line.Failed:
		kind.foundNamed++
		r.check(tally.CheckOf(line)).valueFound = true
	}
}
