package oracle_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"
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

// flagsOf says what the checked plan of a failing apply has found. Any error counts, since
// it stops the apply and may hide other findings. A warning must be about one of the failures.
func flagsOf(failures []failure, plan outcome) flagged {
	if plan.failed() {
		return flagged{total: 1, errors: 1}
	}
	for _, f := range failures {
		if slices.ContainsFunc(plan.Warnings(), f.isSubjectOf) {
			return flagged{total: 1, warnings: 1}
		}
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
