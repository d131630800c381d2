// Package tally counts the outcomes of a report. Its memory grows with the number of checks,
// quotas and runs, and not with that of lines.
package tally

import (
	"cmp"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

const (
	codeOff      = "off"
	codeNoClient = "no_client"
)

// nothingToCheck has the codes of skips that need no attention. A skip with any other code is shown.
var nothingToCheck = []string{"unset", "unchanged", "own_name", "other_action"}

// Tally is what the lines so far add up to.
type Tally struct {
	// Values counts the values by outcome. It leaves out those with nothing to check, or with checks off.
	Values map[reportfile.Outcome]int
	// Off and NoClient have the runs in which checks were off, or the provider had no client.
	Off, NoClient map[string]bool
	// Runs has every run with an outcome.
	Runs map[string]bool

	groups map[groupKey]*Sample
	totals map[limit]map[string]Total // and then by run
}

type groupKey struct {
	outcome reportfile.Outcome
	check   Check
	code    string
}

// Group is the findings of one check with one outcome and code.
type Group struct {
	Check Check
	Code  string
	Sample
}

// New returns the tally of no lines.
func New() *Tally {
	return &Tally{
		Values: map[reportfile.Outcome]int{},
		Off:    map[string]bool{}, NoClient: map[string]bool{}, Runs: map[string]bool{},
		groups: map[groupKey]*Sample{}, totals: map[limit]map[string]Total{},
	}
}

// Add counts an outcome, and ignores an event.
func (t *Tally) Add(line *reportfile.Line) {
	if line.Event != "" {
		return
	}
	t.Runs[line.Run] = true
	switch {
	case line.Code == codeOff:
		t.Off[line.Run] = true
		return
	case line.Code == codeNoClient:
		t.NoClient[line.Run] = true
	case line.Outcome == reportfile.Skipped && slices.Contains(nothingToCheck, line.Code):
		return
	}
	if line.Quota != nil {
		t.addTotal(line)
	} else {
		t.Values[line.Outcome]++
	}
	if line.Outcome != reportfile.Passed {
		key := groupKey{line.Outcome, CheckOf(line), line.Code}
		if t.groups[key] == nil {
			t.groups[key] = &Sample{}
		}
		t.groups[key].Add(line.Reason, Place{line.Name, line.Path})
	}
}

// Groups returns those with an outcome other than passed, the largest first.
func (t *Tally) Groups(outcome reportfile.Outcome) []Group {
	var groups []Group
	for key, sample := range t.groups {
		if key.outcome == outcome {
			groups = append(groups, Group{key.check, key.code, *sample})
		}
	}
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Check.String(), b.Check.String()), cmp.Compare(a.Code, b.Code))
	})
	return groups
}
