package audit

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-report/internal/tally"

// Result is what an audit has found.
type Result struct {
	// Lines is the number of lines from an audit, and Applies that of changes that were applied or failed.
	Lines, Applies int
	// Checks has those that were declared, or that ran.
	Checks map[tally.Check]*Check
	Kinds  map[string]*Kind
	// Unflagged has the failed applies that nothing flagged, by type. Their reason is the action.
	Unflagged map[string]*tally.Sample
}

// Stage is when a check rejected a change.
type Stage int

// The stages.
const (
	AtPlan Stage = iota
	AtApply
	AtBoth
)

// Check is the record of one check.
type Check struct {
	// FalseAlarms are the changes that it rejected and that were then applied, by Stage.
	FalseAlarms [AtBoth + 1]tally.Sample
	// FalseWarnings would be false alarms, had the settings not made them warnings.
	FalseWarnings tally.Sample
	// Confirmed is the number of changes that it rejected, and whose apply then failed.
	Confirmed int
	// NotApplied is the number of rejected plans that no apply followed.
	NotApplied int
	// Passed, Warned and Unanswered count values, at plan and again at apply.
	Passed, Warned int
	Unanswered     tally.Sample
}

// Kind is the record of one kind's probes.
type Kind struct {
	Probes int
	// The reason of a wrong answer is the type of the resource.
	MissedCreated, FoundDeleted tally.Sample
	Unanswered                  tally.Sample
}

func newResult() Result {
	return Result{Checks: map[tally.Check]*Check{}, Kinds: map[string]*Kind{}, Unflagged: map[string]*tally.Sample{}}
}

func (r *Result) check(check tally.Check) *Check { return entry(r.Checks, check) }

// FalseAlarms returns the number for all checks.
func (r *Result) FalseAlarms() (n int) {
	for _, check := range r.Checks {
		n += check.FalseAlarmCount()
	}
	return n
}

// FalseAlarmCount returns the number for all stages.
func (c *Check) FalseAlarmCount() (n int) {
	for _, sample := range c.FalseAlarms {
		n += sample.Count
	}
	return n
}

// HasVerdict reports whether the check ever passed, rejected or warned.
func (c *Check) HasVerdict() bool {
	return c.Passed+c.Warned+c.Confirmed+c.NotApplied+c.FalseAlarmCount() > 0
}

// entry returns m[key], which it adds if need be.
func entry[K comparable, V any](m map[K]*V, key K) *V {
	if m[key] == nil {
		m[key] = new(V)
	}
	return m[key]
}
