package oracle_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// A tally counts the steps of concurrent walks.
type tally struct {
	mu       sync.Mutex
	steps    map[string]int // by how they ended
	failures map[cause]flagged
}

// flagged counts failing applies, and those whose plan had an error or else a warning.
type flagged struct{ total, errors, warnings int }

func (f flagged) plus(g flagged) flagged {
	return flagged{f.total + g.total, f.errors + g.errors, f.warnings + g.warnings}
}

// percent is rounded down.
func (f flagged) percent() int { return 100 * (f.errors + f.warnings) / f.total }

func newTally() *tally { return &tally{steps: map[string]int{}, failures: map[cause]flagged{}} }

func (t *tally) count(end string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps[end]++
}

// flagsOf says what the checked plan of a failing apply has found about one of its failures.
// An error about anything else counts for nothing, although it stops the apply.
func flagsOf(failures []failure, plan outcome) flagged {
	isAboutOne := func(d tfcli.Diagnostic) bool {
		return slices.ContainsFunc(failures, func(f failure) bool { return f.isSubjectOf(d) })
	}
	switch {
	case slices.ContainsFunc(plan.Errors(), isAboutOne):
		return flagged{total: 1, errors: 1}
	case slices.ContainsFunc(plan.Warnings(), isAboutOne):
		return flagged{total: 1, warnings: 1}
	}
	return flagged{total: 1}
}

func (t *tally) countFailure(c cause, f flagged) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps["the API refuses a write"]++
	t.failures[c] = t.failures[c].plus(f)
}

// sum is for when the walks have ended.
func (t *tally) sum(classes ...class) (sum flagged) {
	for c, f := range t.failures {
		if slices.Contains(classes, c.class) {
			sum = sum.plus(f)
		}
	}
	return sum
}

// targetPercent of the foreseeable failures must be flagged. Of fewer than ten, that is all.
const targetPercent = 90

// gate is for when the walks have ended. They must have met at least so many foreseeable failures.
func (t *tally) gate(atLeast int) error {
	switch f := t.sum(foreseeable); {
	case f.total < atLeast:
		return fmt.Errorf("the walks meet %d foreseeable failures; want at least %d", f.total, atLeast)
	case f.total > 0 && f.percent() < targetPercent:
		return fmt.Errorf("the plan flags %d%% of the foreseeable failures; want %d%%", f.percent(), targetPercent)
	}
	return nil
}

func (t *tally) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var b strings.Builder
	for _, end := range slices.Sorted(maps.Keys(t.steps)) {
		fmt.Fprintf(&b, "%5d  %s\n", t.steps[end], end)
	}
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\nThe API's reason\tForeseeable\tApplies\tError\tWarning\tFlagged")
	row := func(reason, foreseeable string, f flagged) {
		if f.total > 0 {
			fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%d\t%d%%\n", reason, foreseeable, f.total, f.errors, f.warnings, f.percent())
		}
	}
	for _, c := range slices.SortedFunc(maps.Keys(t.failures), cause.compare) {
		row(c.reason+" "+c.detail, c.class.String(), t.failures[c])
	}
	for _, c := range []class{foreseeable, unlisted, listed} {
		row("all", c.String(), t.sum(c))
	}
	row("all but the listed limits", "", t.sum(foreseeable, unlisted))
	row("all", "", t.sum(foreseeable, unlisted, listed))
	_ = w.Flush() // a Builder does not fail
	return b.String()
}
