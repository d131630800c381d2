// Package audit compares the verdicts of checks with what the apply then did. Its memory grows
// with the number of checks, runs, failed applies and flagged changes. A change is flagged if it was rejected or
// warned about.
package audit

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-report/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

// Audit takes the lines of a report in order. Close it after use.
type Audit struct {
	result     Result
	flagged    map[changeID]*change
	failedRuns map[string]bool
	// contested has the types that a shared rejection was about, in the run that applied it.
	contested map[typeInRun]bool
	// unflagged are the failed applies with no finding of their own.
	unflagged []event
	events    spool
}

type typeInRun struct{ typeName, run string }

type changeID struct {
	run    string
	number uint64
}

// change is one run's flagged plan of a resource.
type change struct {
	// rejections has the first of each check. It is empty if there were only warnings.
	rejections []rejection
	// applied means that the change's own run has applied it.
	applied bool
}

type rejection struct {
	check        tally.Check
	code, reason string
	place        tally.Place
	// demoted means that the settings have made it a warning.
	demoted bool
}

// isShared reports whether the rejection says that several changes cannot all succeed.
// The API may then refuse any of them, and let the rejected one through.
func (r rejection) isShared() bool { return r.code == "duplicate" || r.code == "quota" }

func (c *change) rejectedBy(check tally.Check) bool {
	return slices.ContainsFunc(c.rejections, func(r rejection) bool { return r.check == check })
}

// New returns an audit of no lines.
func New() *Audit {
	return &Audit{result: newResult(), flagged: map[changeID]*change{}, failedRuns: map[string]bool{}, contested: map[typeInRun]bool{}}
}

// Close removes the audit's temporary file.
func (a *Audit) Close() { a.events.close() }

// Add takes the next line, and ignores it unless it is from an audit.
func (a *Audit) Add(line *reportfile.Line) error {
	if !line.Audit {
		return nil
	}
	a.result.Lines++
	switch line.Event {
	case "":
		a.addOutcome(line)
	case reportfile.Declared:
		for _, name := range line.Checks {
			declared := tally.CheckOf(line)
			declared.Name = name
			a.result.check(declared)
		}
	case reportfile.Probed:
		a.addProbe(line)
	case reportfile.Planned, reportfile.Applied:
		if line.Failed {
			a.failedRuns[line.Run] = true
		}
		return a.events.add(line)
	}
	return nil
}

func (a *Audit) addOutcome(line *reportfile.Line) {
	check := tally.CheckOf(line)
	switch line.Outcome {
	case reportfile.Passed:
		a.result.check(check).Passed++
	case reportfile.Unanswered:
		a.result.check(check).Unanswered.Add(line.Reason, tally.Place{Name: line.Name, Path: line.Path})
	case reportfile.Warned:
		a.result.check(check).Warned++
		if a.flag(line); line.Demoted {
			a.addRejection(check, line)
		}
	case reportfile.Rejected:
		a.addRejection(check, line)
	}
}

func (a *Audit) addRejection(check tally.Check, line *reportfile.Line) {
	if c := a.flag(line); !c.rejectedBy(check) {
		place := tally.Place{Name: line.Name, Path: line.Path}
		c.rejections = append(c.rejections, rejection{check, line.Code, line.Reason, place, line.Demoted})
		a.result.check(check).NotApplied++ // until an apply judges it
	}
}

func (a *Audit) flag(line *reportfile.Line) *change {
	id := changeID{line.Run, line.Change}
	if a.flagged[id] == nil {
		a.flagged[id] = &change{}
	}
	return a.flagged[id]
}

func (a *Audit) addProbe(line *reportfile.Line) {
	kind := entry(a.result.Kinds, line.Kind)
	kind.Probes++
	place := tally.Place{Name: line.Name}
	switch {
	case line.Outcome == reportfile.Unanswered:
		kind.Unanswered.Add(line.Reason, place)
	case line.Failed && line.Action == "delete":
		kind.FoundDeleted.Add(line.Type, place)
	case line.Failed:
		kind.MissedCreated.Add(line.Type, place)
	}
}

// Result judges every apply. Call it once, after the last line.
func (a *Audit) Result() (*Result, error) {
	plans, err := collectPlans(&a.events, a.flagged)
	if err != nil {
		return nil, err
	}
	err = a.events.replay(func(e event) {
		own := a.flagged[e.id()]
		if e.Applied {
			a.judge(e, plans.take(e), own)
		} else {
			plans.see(e, own != nil)
		}
	})
	for _, e := range a.unflagged {
		if !a.contested[typeInRun{e.Type, e.Run}] {
			entry(a.result.Unflagged, e.Type).Add(e.Action, tally.Place{Name: e.Name})
		}
	}
	return &a.result, err
}

// judge counts one apply. Either change is nil if nothing flagged it.
func (a *Audit) judge(e event, atPlan, atApply *change) {
	a.result.Applies++
	if e.Failed && atPlan == nil && atApply == nil {
		a.unflagged = append(a.unflagged, e)
		return
	}
	if atPlan == nil {
		atPlan = &change{}
	}
	if atApply == nil {
		atApply = &change{}
	}
	for _, r := range atPlan.rejections {
		if atApply.rejectedBy(r.check) {
			a.count(e, r, AtBoth)
		} else {
			a.count(e, r, AtPlan)
		}
	}
	for _, r := range atApply.rejections {
		if !atPlan.rejectedBy(r.check) {
			a.count(e, r, AtApply)
		}
	}
	for _, r := range slices.Concat(atPlan.rejections, atApply.rejections) {
		a.result.check(r.check).NotApplied--
	}
	atApply.rejections = nil // One apply uses them up.
}

func (a *Audit) count(e event, r rejection, stage Stage) {
	if r.isShared() {
		a.contested[typeInRun{e.Type, e.Run}] = true
	}
	switch check := a.result.check(r.check); {
	case e.Failed || r.isShared() && a.failedRuns[e.Run]:
		check.Confirmed++
	case r.demoted:
		check.FalseWarnings.Add(r.reason, r.place)
	default:
		check.FalseAlarms[stage].Add(r.reason, r.place)
	}
}
