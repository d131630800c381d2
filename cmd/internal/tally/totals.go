package tally

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

type limit struct{ name, scope string }

// Total is what one run needs of one limit.
type Total struct {
	reportfile.Quota
	Outcome reportfile.Outcome
}

// gravity orders outcomes. A resource that needs no more passes, even if the run as a whole does not.
var gravity = map[reportfile.Outcome]int{reportfile.Unanswered: 1, reportfile.Warned: 2, reportfile.Rejected: 3}

// addTotal keeps a run's last amounts, with its gravest outcome.
func (t *Tally) addTotal(line *reportfile.Line) {
	key := limit{line.Quota.Name, line.Quota.Scope}
	if t.totals[key] == nil {
		t.totals[key] = map[string]Total{}
	}
	total := Total{*line.Quota, line.Outcome}
	if old := t.totals[key][line.Run]; gravity[old.Outcome] > gravity[total.Outcome] {
		total.Outcome = old.Outcome
	}
	t.totals[key][line.Run] = total
}

// room is what the run leaves free. An amount that is not shown leaves any.
func (t Total) room() float64 {
	need, noNeed := t.Need.Float64()
	free, noFree := t.Free.Float64()
	if noNeed != nil || noFree != nil {
		return math.Inf(1)
	}
	return free - need
}

// Totals returns one for each limit, by name and scope. It is that of the run with the gravest outcome,
// and then the least room. Runs cannot be added up: a plan and its apply have the same changes.
func (t *Tally) Totals() (totals []Total) {
	for _, byRun := range t.totals {
		totals = append(totals, slices.MaxFunc(slices.Collect(maps.Values(byRun)), func(a, b Total) int {
			return cmp.Or(cmp.Compare(gravity[a.Outcome], gravity[b.Outcome]), cmp.Compare(b.room(), a.room()), cmp.Compare(a.Need, b.Need), cmp.Compare(a.Outcome, b.Outcome))
		}))
	}
	slices.SortFunc(totals, func(a, b Total) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Scope, b.Scope)) })
	return totals
}
