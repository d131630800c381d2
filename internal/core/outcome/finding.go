// Package outcome sorts what a check returns into findings of a few kinds, so
// that "the API said no" is never confused with "the API could not be asked".
package outcome

import (
	"slices"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Kind is what a finding means. The kinds are listed from the least severe to the most.
type Kind uint8

const (
	Passed     Kind = iota // no finding, or one that only says so
	Warned                 // accepted, with a remark
	Pending                // not judged, for now or for good; no diagnostic says so
	Unsure                 // cannot be judged; a warning in every mode
	Unanswered             // the API gave no answer
	Rejected               // the value is wrong
	Bug                    // the provider is wrong
)

func (k Kind) String() string {
	return [...]string{"passed", "warning", "pending", "unsure", "unavailable", "rejected", "provider bug"}[k]
}

// Undecided reports whether the kind says neither yes nor no.
func (k Kind) Undecided() bool { return k >= Pending && k <= Unanswered }

// Finding is one thing that a check has to say.
type Finding struct {
	Kind    Kind
	Code    Code
	Message words.Text
	Detail  words.Text
	// Misspelt is set if the API may have the name that was meant. Finding that can be slow, so
	// Suggestion is set only for findings that are shown.
	Misspelt   Misspelling
	Suggestion string
	// Alternatives are the reasons for which the branches of an AnyOf rejected the value.
	Alternatives []words.Text
	// Outdated means that the finding rests on an old answer, and a fresh one is likely to remove it.
	Outdated bool
	// RetryAfter is the pause that an API which gave no answer asked for.
	RetryAfter time.Duration
	// Final means that a request which got no answer is not to be repeated.
	Final bool
	// Cause, if set, names the resource that is at fault, when that is not the checked one.
	Cause words.Text
	// Question is set if a plan should wait for the later requests that may settle the finding.
	Question Question
	// Provisional means that another change may yet settle the finding, so the gate looks again.
	Provisional bool
	// OnlyToWait means that the finding may be wrong until the changes under way have ended. The gate waits
	// for those if it is an error, and otherwise lets the value pass.
	OnlyToWait bool
	// AtStake is set if the provider must not act without the check's verdict. It is the code that an
	// objection would have.
	AtStake Code

	// Below is a flat key from the checked value to the part that is meant.
	// It stands in for At until the finding is placed.
	Below string
	At    *value.Value
	// Check is the name by which a user can skip the check.
	Check string
	// Ordinal tells apart the checks of one name on one value. It counts from 1, and is 0 for a
	// finding that no check has made.
	Ordinal int
	// Origin is nil for a finding that no check has made.
	Origin Origin
	// Took is how long the check waited, if outcomes are observed.
	Took time.Duration
	// Combined means that the check judged several values together.
	Combined bool
}

// Value returns the text of the scalar that a placed finding of a named check is about.
func (f Finding) Value() (text string, ok bool) {
	if f.Check == "" || f.At == nil || f.At.State != value.Known || !f.At.Shape.Type.Scalar() {
		return "", false
	}
	return f.At.Text(), true
}

// Package eval makes the values of these three types, and is the one to look at them again.
type (
	// Question is something that later requests from Terraform may settle.
	Question interface {
		// Topic is equal for questions about one thing, such as a total, and else empty. Each of them
		// ends in an outcome, but a wait shows only the first.
		Topic() string
	}
	// Origin is one check on one value.
	Origin interface {
		// Reads returns the values that the check has judged.
		Reads() []*value.Value
		// TakenForSet returns the unknown values that a rule was told are set.
		TakenForSet() []*value.Value
		// Protects reports whether the check is a rule that keeps an object from being destroyed.
		Protects() bool
		// SeesOthers reports whether it is a rule that is shown the objects of other resources.
		SeesOthers() bool
	}
	// Misspelling is a name that does not exist.
	Misspelling interface {
		// Kind returns the name of its kind.
		Kind() string
	}
)

// InPlaceOf returns f with the place and the check of other.
func (f Finding) InPlaceOf(other Finding) Finding {
	f.At, f.Check, f.Ordinal, f.Took, f.Origin, f.Combined = other.At, other.Check, other.Ordinal, other.Took, other.Origin, other.Combined
	return f
}

// One returns a list of one finding, whose message is as from [words.Sprintf].
func One(kind Kind, format string, args ...any) []Finding {
	return []Finding{{Kind: kind, Message: words.Sprintf(format, args...)}}
}

// Worst returns the most severe kind among the findings.
func Worst(findings []Finding) Kind {
	worst := Passed
	for _, f := range findings {
		worst = max(worst, f.Kind)
	}
	return worst
}

// Only returns the findings of one kind.
func Only(kind Kind, findings []Finding) []Finding {
	var kept []Finding
	for _, f := range findings {
		if f.Kind == kind {
			kept = append(kept, f)
		}
	}
	return kept
}

// Retryable reports whether a request with these findings has got no answer, and another may.
func Retryable(findings []Finding) bool {
	return Worst(findings) == Unanswered && slices.ContainsFunc(findings, func(f Finding) bool { return f.Kind == Unanswered && f.Code != Denied })
}

// Definite reports whether asking again would give the same findings.
func Definite(findings []Finding) bool {
	for _, f := range findings {
		if f.Kind != Warned && f.Kind != Rejected && f.Code != Denied {
			return false
		}
	}
	return true
}
