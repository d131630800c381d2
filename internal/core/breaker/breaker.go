// Package breaker decides whether a failed request is tried again, and when the API is not asked at all.
// An endpoint is one of the provider's functions that asks the API. A question is one thing that is asked
// of it, such as a name. With the default time-out, this is the policy:
//
//  1. Every request gets the whole time-out of 10 s, and an answer costs nothing, however slow it is.
//  2. A request that fails, unless it timed out or is marked as final, is repeated after the pause that
//     the API asks for, or else up to four times, until the API has done nothing but fail for 3 s.
//  3. A question that stays unanswered is not asked for 24 times as long as its last request took, from 1 s
//     to four minutes, and nor is an endpoint with five such questions in a row, or with a time-out before
//     its first answer.
//  4. Time-outs, failures and pauses may add about 20 s to a run in four minutes, and then nothing is asked
//     for the rest of those minutes.
//  5. A request that decides whether the provider may act is always sent, is tried at least three times,
//     and waits up to 60 s each time that the API asks for a pause.
package breaker

import (
	"context"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

const (
	// Tries is the most requests for one question, unless the API says when to ask again.
	Tries = 5
	// firstPause is the pause before the second try. Each later pause is twice the one before.
	firstPause = 100 * time.Millisecond
	// outageRetries is how long retries go on while no endpoint answers.
	outageRetries = 3 * time.Second
)

// Endpoint identifies what a request asks. Both fields are comparable.
type Endpoint struct {
	ID any
	// Part, if not nil, is a part of the endpoint that can fail by itself, such as one database.
	// However often a part fails, it counts as one failure of the whole endpoint.
	Part any
}

// Breaker tracks the failures of one provider's API. It is safe for concurrent use.
type Breaker struct {
	mu     sync.Mutex // guards the rest, and every Timer
	clock  sharedClock
	budget budget
	// unlimited is set in strict mode, until a question stays unanswered.
	unlimited bool
	// outage is the time lost since any endpoint last answered.
	outage   time.Duration
	answered map[Endpoint]time.Time // when each endpoint, and each part, last answered
	failing  map[target]*failing
}

// New returns a breaker for requests that normally get this time-out. In strict mode, an unanswered
// question fails the plan. So there the budget applies only after a question has gone unanswered.
func New(timeout time.Duration, strict bool) *Breaker {
	return &Breaker{budget: newBudget(timeout), unlimited: strict, answered: map[Endpoint]time.Time{}, failing: map[target]*failing{}}
}

// Admit returns an error if the question must not be asked now. With a nil question, Admit looks only at
// the endpoint.
func (b *Breaker) Admit(e Endpoint, question any) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	for _, t := range targets(e, question) {
		switch f := b.failing[t]; {
		case f == nil || !now.Before(f.refusedUntil):
		case t.question != nil:
			return &words.Error{Text: f.cause}
		default:
			return words.Errorf("the API was not asked, as it has failed repeatedly (%s)", f.cause)
		}
	}
	b.budget.renew(now)
	if b.budget.spent {
		return words.Errorf("the API was not asked, as failed requests have already cost this run about %s (%s)", b.budget.total, b.budget.cause)
	}
	return nil
}

// Answered records that the endpoint has answered the questions.
func (b *Breaker) Answered(e Endpoint, questions []any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	b.answered[Endpoint{ID: e.ID}], b.answered[e] = now, now
	b.outage = 0
	if len(b.failing) == 0 {
		return
	}
	for _, question := range questions {
		for _, t := range targets(e, question) {
			delete(b.failing, t)
		}
	}
}

// AnsweredSince reports whether any part of the endpoint has answered since then.
func (b *Breaker) AnsweredSince(e Endpoint, then time.Time) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.answeredSince(Endpoint{ID: e.ID}, then)
}

func (b *Breaker) answeredSince(e Endpoint, then time.Time) bool {
	at, ok := b.answered[e]
	return ok && !at.Before(then)
}

// Failure describes a request that got no answer.
type Failure struct {
	Endpoint  Endpoint
	Questions []any
	Cause     words.Text
	// Try counts from 1. FirstSent is when the first try began.
	Try       int
	FirstSent time.Time
	// Took is how long this try lasted. Cost is the part of that which its Timer has counted.
	Took, Cost time.Duration
	TimedOut   bool
	// RetryAfter is the pause that the API asked for, if any.
	RetryAfter time.Duration
	// Final means that nothing shows that the failure may pass.
	Final bool
}

// Failed records a failure, and says whether and when to try again.
func (b *Breaker) Failed(f Failure) (pause time.Duration, retry bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	if b.hasGivenUp(f) && !f.TimedOut {
		// Refusals keep such failures far apart, so they add little time. If they counted, an endpoint
		// that always fails would spend the budget of the others in a long run.
		b.giveUp(f)
		return 0, false
	}
	b.lose(now, f.Cost)
	// Other requests that have been open as long as this one are likely to fail too, so count them now.
	left := b.budget.total - b.budget.lost - min(b.clock.running(now), now.Sub(f.FirstSent))
	if b.unlimited {
		left = b.budget.total
	}

	pause = max(firstPause<<(f.Try-1), f.RetryAfter)
	mayRetry := f.RetryAfter > 0 || f.Try < Tries && b.outage+pause <= outageRetries
	if mayRetry && !f.Final && !f.TimedOut && pause <= left {
		return pause, true
	}
	b.giveUp(f)
	// Stop early if the next failure like this would take the run far over the budget.
	if left < f.Took/2 {
		b.budget.spent, b.budget.cause = true, f.Cause
	}
	return 0, false
}

// Pause waits between two tries, or until ctx ends. The time counts against the budget.
func (b *Breaker) Pause(ctx context.Context, pause time.Duration) {
	timer := b.NewTimer()
	timer.Start()
	Sleep(ctx, pause)
	cost := timer.Stop()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lose(time.Now(), cost)
}

// Sleep waits for d, or until ctx ends.
func Sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

func (b *Breaker) lose(now time.Time, cost time.Duration) {
	b.outage += cost
	b.budget.lose(now, cost)
}
