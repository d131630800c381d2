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

func newTally() *tally { return &tally{steps: map[string]int{}, failures: map[cause]flagged{}} }

func (t *tally) count(end string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps[end]++
}

// countFailure records what the checked plan of a failing apply said. It leaves
// out the CLI's own warnings, which the unchecked apply has too.
func (t *tally) countFailure(c cause, unchecked, plan outcome) {
	f := flagged{total: 1}
	if plan.failed() {
		f.errors = 1
	} else if slices.ContainsFunc(plan.Warnings(), func(d tfcli.Diagnostic) bool { return !slices.Contains(unchecked.Diagnostics, d) }) {
		f.warnings = 1
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps["the API refuses a write"]++
	t.failures[c] = t.failures[c].plus(f)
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
			fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%d\t%d%%\n", reason, foreseeable, f.total, f.errors, f.warnings, 100*(f.errors+f.warnings)/f.total)
		}
	}
	word, sums := map[bool]string{true: "yes", false: "no"}, map[bool]flagged{}
	for _, c := range slices.SortedFunc(maps.Keys(t.failures), cause.compare) {
		row(c.reason+" "+c.detail, word[c.foreseeable], t.failures[c])
		sums[c.foreseeable] = sums[c.foreseeable].plus(t.failures[c])
	}
	row("all", "yes", sums[true])
	row("all", "no", sums[false])
	row("all", "", sums[true].plus(sums[false]))
	_ = w.Flush() // a Builder does not fail
	return b.String()
}
