// Package audit compares the verdicts of checks with what the apply then did, and says which checks that
// proves. Its memory grows with the number of checks, runs, failed applies and flagged changes, and with the
// changes that a check passes before the first that is applied. A change is flagged if it was rejected or
// warned about.
package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

// Audit takes the lines of a report in order. Close it after use.
type Audit struct {
	result      Result
	flagged     map[changeID]*change
	failedRuns  map[string]bool
	failedTypes map[typeInRun]bool
	// unapplied has the checks that have passed some change, but none that was applied.
	unapplied map[tally.Check][]*Check // by the type as a whole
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
	return &Audit{
		result: newResult(), flagged: map[changeID]*change{}, unapplied: map[tally.Check][]*Check{},
		failedRuns: map[string]bool{}, failedTypes: map[typeInRun]bool{}, contested: map[typeInRun]bool{},
	}
}

// Close removes the audit's temporary file.
func (a *Audit) Close() { a.events.close() }

// Add takes the next line, and ignores it unless it is from an audit.
func (a *Audit) Add(line *reportfile.Line) error {
	if !line.Audit {
		return nil
	}
	a.result.Lines++
	a.result.OldFormat = a.result.OldFormat || line.V < 2
	switch line.Event {
	case "":
		a.addOutcome(line)
	case reportfile.Declared:
		a.result.addDeclared(line)
	case reportfile.Probed:
		a.result.addProbe(line)
	case reportfile.Planned:
		a.addPlanned(line)
		return a.events.add(line)
	case reportfile.Applied:
		a.addApplied(line)
		return a.events.add(line)
	}
	return nil
}

// addPlanned is for a rule such as Empty, which judges the plan of a delete and does not run again at apply.
func (a *Audit) addPlanned(line *reportfile.Line) {
	for _, c := range a.unapplied[typeOf(line)] {
		if line.Action == "delete" && c.passedIn[changeID{line.Run, line.Change}] {
			c.passedDeletes[strings.Join(line.Traits, " ")] = true
		}
	}
}

func (a *Audit) addApplied(line *reportfile.Line) {
	if line.Failed && line.Action != reportfile.Use {
		a.failedRuns[line.Run], a.failedTypes[typeInRun{line.Type, line.Run}] = true, true
	}
	if line.Failed {
		return
	}
	a.unapplied[typeOf(line)] = slices.DeleteFunc(a.unapplied[typeOf(line)], func(c *Check) bool {
		if c.passedIn[changeID{line.Run, line.Change}] || line.Action == "delete" && c.passedDeletes[strings.Join(line.Traits, " ")] {
			c.passedApplied, c.passedIn, c.passedDeletes = true, nil, nil
		}
		return c.passedApplied
	})
}

func typeOf(line *reportfile.Line) tally.Check {
	whole := tally.CheckOf(line)
	whole.Name = ""
	return whole
}

func (a *Audit) addOutcome(line *reportfile.Line) {
	check := tally.CheckOf(line)
	switch line.Outcome {
	case reportfile.Passed:
		a.addPass(a.result.check(check), line)
	case reportfile.Unanswered:
		a.result.check(check).Unanswered.Add(line.Reason, tally.Place{Name: line.Name, Path: line.Path})
		if line.Demoted && line.Code == "bug" { // with errors on, it would fail the plan
			a.addRejection(check, line)
		}
	case reportfile.Warned:
		a.result.check(check).Warned++
		a.flag(line)
		if line.Demoted {
			a.addRejection(check, line)
		}
	case reportfile.Rejected:
		a.addRejection(check, line)
	}
}

func (a *Audit) addPass(c *Check, line *reportfile.Line) {
	c.Passed++
	if c.passedApplied {
		return
	}
	if c.passedIn == nil {
		c.passedIn, c.passedDeletes = map[changeID]bool{}, map[string]bool{}
		a.unapplied[typeOf(line)] = append(a.unapplied[typeOf(line)], c)
	}
	c.passedIn[changeID{line.Run, line.Change}] = true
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
	if e.Action != reportfile.Use {
		a.result.Applies++
	}
	if e.Failed && atPlan == nil && atApply == nil && e.Action != reportfile.Use {
		a.unflagged = append(a.unflagged, e)
		return
	}
	atPlan, atApply = cmp.Or(atPlan, &change{}), cmp.Or(atApply, &change{})
	all := slices.Concat(atPlan.rejections, atApply.rejections)
	alone := !slices.ContainsFunc(all, func(r rejection) bool { return r.check != all[0].check })
	for _, r := range atPlan.rejections {
		if atApply.rejectedBy(r.check) {
			a.count(e, r, AtBoth, alone)
		} else {
			a.count(e, r, AtPlan, alone)
		}
	}
	for _, r := range atApply.rejections {
		if e.Action == reportfile.Use {
			a.count(e, r, AtUse, alone)
		} else if !atPlan.rejectedBy(r.check) {
			a.count(e, r, AtApply, alone)
		}
	}
	for _, r := range all {
		a.result.check(r.check).NotApplied--
	}
	atApply.rejections = nil // One apply uses them up.
}

// count judges one rejection. alone means that no other check has rejected the change.
func (a *Audit) count(e event, r rejection, stage Stage, alone bool) {
	check, own := a.result.check(r.check), typeInRun{e.Type, e.Run}
	if r.isShared() {
		a.contested[own] = true
	}
	if e.Failed || r.isShared() && a.failedRuns[e.Run] {
		check.Confirmed = append(check.Confirmed, r.reason)
		inUse := r.code == "taken" || r.code == "duplicate"
		check.nameRefused = check.nameRefused || inUse && alone && a.failedTypes[own]
		return
	}
	check.falseCode = cmp.Or(check.falseCode, r.code)
	if r.demoted {
		check.FalseWarnings.Add(r.reason, r.place)
	} else {
		check.FalseAlarms[stage].Add(r.reason, r.place)
	}
}
