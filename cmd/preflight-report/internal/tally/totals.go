package tally

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

type limit struct{ name, scope string }

// Total is the last word of the latest run on one limit.
type Total struct {
	reportfile.Quota
	Outcome reportfile.Outcome

	run  string
	time time.Time
}

// addTotal goes by the order of the lines within a run, and by time between runs, which may be
// in different files.
func (t *Tally) addTotal(line *reportfile.Line) {
	at, _ := time.Parse(time.RFC3339, line.Time) // A line without a time counts as the oldest.
	key := limit{line.Quota.Name, line.Quota.Scope}
	if old := t.totals[key]; old.run == line.Run || !at.Before(old.time) {
		t.totals[key] = Total{Quota: *line.Quota, Outcome: line.Outcome, run: line.Run, time: at}
	}
}

// Totals returns one for each limit, by name and scope.
func (t *Tally) Totals() []Total {
	return slices.SortedFunc(maps.Values(t.totals), func(a, b Total) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Scope, b.Scope))
	})
}
