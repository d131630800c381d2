package audit

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/internal/tally"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
)

// Result is what an audit has found.
type Result struct {
	// Lines is the number of lines from an audit, and Applies that of changes that were applied or failed.
	Lines, Applies int
	// OldFormat means that some of the lines have format 1, which proves nothing.
	OldFormat bool
	// Checks has those that were declared, or that ran.
	Checks map[tally.Check]*Check
	Kinds  map[string]*Kind
	// Unflagged has the failed applies that nothing flagged, by type. Their reason is the action.
	Unflagged map[string]*tally.Sample

	// provided has the kinds whose objects some resource creates.
	provided map[string]bool
}

// Stage is when a check rejected a change.
type Stage int

// The stages.
const (
	AtPlan Stage = iota
	AtApply
	AtBoth
	// AtUse is for a data source, an ephemeral resource or an action.
	AtUse
)

// Check is the record of one check.
type Check struct {
	// Declaration is nil if the report does not say what the check consists of.
	Declaration *reportfile.Declaration
	// FalseAlarms are the changes that it rejected and that were then applied, by Stage.
	FalseAlarms [AtUse + 1]tally.Sample
	// FalseWarnings would be false alarms, had the settings not made them warnings.
	FalseWarnings tally.Sample
	// falseCode is the code of the first of either.
	falseCode string
	// Confirmed has the reason for each change that it rejected, and whose apply then failed.
	Confirmed []string
	// nameRefused means that one of those wanted a name that was in use, and nothing else objected to it.
	nameRefused bool
	// NotApplied is the number of rejected plans that no apply followed.
	NotApplied int
	// Passed, Warned and Unanswered count values, at plan and again at apply.
	Passed, Warned int
	Unanswered     tally.Sample
	// passedApplied means that it has passed a change that was then applied. Until then, passedIn has the
	// changes that it has passed, and passedDeletes the traits of the planned deletes among them.
	passedApplied bool
	passedIn      map[changeID]bool
	passedDeletes map[string]bool
	// valueFound means that one of its kinds has found a value of a change that was applied.
	valueFound bool
}

// Kind is the record of one kind's probes.
type Kind struct {
	// The reason of a wrong answer is the type of the resource.
	MissedNew, FoundDeleted, FoundRenamed, FoundMadeUp tally.Sample
	// NoAnswerIfThere and NoAnswerIfMissing have the errors for keys that exist, and for keys that do not.
	NoAnswerIfThere, NoAnswerIfMissing tally.Sample

	// declined means that it did not look up the name of some new object.
	declined bool
	// These count the right answers.
	foundNew, foundNamed, missedDeleted, missedRenamed, missedMadeUp int
}

func newResult() Result {
	return Result{Checks: map[tally.Check]*Check{}, Kinds: map[string]*Kind{}, Unflagged: map[string]*tally.Sample{}, provided: map[string]bool{}}
}

func (r *Result) check(check tally.Check) *Check { return entry(r.Checks, check) }

// FalseAlarms returns the number for all checks.
func (r *Result) FalseAlarms() (n int) {
	for _, check := range r.Checks {
		n += check.FalseAlarmCount()
	}
	return n
}

// FalseAlarmCount returns the number for all stages, with those that were only warnings.
func (c *Check) FalseAlarmCount() int {
	n := c.FalseWarnings.Count
	for _, sample := range c.FalseAlarms {
		n += sample.Count
	}
	return n
}

// HasJudged reports whether the check ever passed, rejected or warned.
func (c *Check) HasJudged() bool {
	return c.Passed+c.Warned+len(c.Confirmed)+c.NotApplied+c.FalseAlarmCount() > 0
}

// DistinctConfirmed returns the reasons in Confirmed, sorted and each once.
func (c *Check) DistinctConfirmed() []string {
	return slices.Compact(slices.Sorted(slices.Values(c.Confirmed)))
}

// entry returns m[key], which it adds if need be.
func entry[K comparable, V any](m map[K]*V, key K) *V {
	if m[key] == nil {
		m[key] = new(V)
	}
	return m[key]
}
