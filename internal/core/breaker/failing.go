package breaker

import (
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

const (
	// inARow is how many questions, or parts, must go unanswered before their endpoint is refused.
	inARow = 5
	// A target is refused for refusalFactor times as long as its last request took. So asking it again
	// and again adds little to a long run.
	refusalFactor   = 24
	shortestRefusal = time.Second
)

// target is something that can be refused. It is one question or, if question is nil, an endpoint or a
// part of one.
type target struct {
	Endpoint
	question any
}

// targets returns the whole endpoint, its part and the question. Some of them may be equal.
func targets(e Endpoint, question any) [3]target {
	return [3]target{{Endpoint: Endpoint{ID: e.ID}}, {Endpoint: e}, {e, question}}
}

// failing is the state of a target that has failed since its last answer.
type failing struct {
	unanswered   map[any]bool // the distinct questions or parts
	refusedUntil time.Time    // zero until there are enough of them
	cause        words.Text
}

// hasGivenUp reports whether the endpoint, or every question, has been refused since its last answer.
func (b *Breaker) hasGivenUp(f Failure) bool {
	for _, question := range f.Questions {
		refused := false
		for _, t := range targets(f.Endpoint, question) {
			state := b.failing[t]
			refused = refused || state != nil && !state.refusedUntil.IsZero()
		}
		if !refused {
			return false
		}
	}
	return true
}

// giveUp refuses the failed questions for a while, and their endpoint once enough have failed in a row.
func (b *Breaker) giveUp(f Failure) {
	b.unlimited = false
	for _, question := range f.Questions {
		b.countUnanswered(target{f.Endpoint, question}, question, 1, f)
	}
	whole := Endpoint{ID: f.Endpoint.ID}
	if b.answeredSince(whole, f.FirstSent) { // the endpoint works, and only these questions fail
		return
	}
	// A second time-out would spend the budget of every endpoint. One that has never answered is not
	// worth that risk.
	limit := inARow
	if f.TimedOut && !b.answeredSince(f.Endpoint, time.Time{}) {
		limit = 1
	}
	b.countUnanswered(target{Endpoint: f.Endpoint}, f.Questions[0], limit, f)
	if f.Endpoint.Part != nil {
		b.countUnanswered(target{Endpoint: whole}, f.Endpoint.Part, inARow, f)
	}
}

// countUnanswered adds a question or a part to those of t, and refuses t if it then has limit of them.
func (b *Breaker) countUnanswered(t target, what any, limit int, f Failure) {
	state := b.failing[t]
	if state == nil {
		state = &failing{unanswered: map[any]bool{}}
		b.failing[t] = state
	}
	state.unanswered[what], state.cause = true, f.Cause
	if len(state.unanswered) >= limit {
		refusal := min(refusalFactor*f.Took, b.budget.period)
		state.refusedUntil = time.Now().Add(max(refusal, shortestRefusal, f.RetryAfter))
	}
}
