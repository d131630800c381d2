// Package breaker decides when a failed request is tried again, and when the API
// is left alone. It follows two rules.
//
// A question that fails is tried five times, with doubling pauses, and an endpoint
// that leaves five requests in a row unanswered gets only one trial a second.
// While no endpoint answers, retries stop after three seconds, one failure is then
// enough, and after two time-outs each request gets a quarter of a second.
package breaker

import (
	"errors"
	"fmt"
	"sync"
	"time"
)

// The figures of the two rules.
const (
	Tries        = 5
	firstPause   = 100 * time.Millisecond
	trialEvery   = time.Second
	retryBudget  = 3 * time.Second
	ShortTimeout = 250 * time.Millisecond
)

// Endpoint identifies what a request asks. Both fields are comparable.
type Endpoint struct {
	ID any
	// Part, if not nil, can fail by itself, as a database that does not exist does.
	// However often it fails, it counts once against the whole endpoint.
	Part any
}

// Breaker tracks the failures of one provider's API. It is safe for concurrent use.
type Breaker struct {
	timeout time.Duration

	mu       sync.Mutex
	answered map[any]time.Time // by Endpoint.ID
	failing  map[target]*failure
	outage   outage
}

// target is a question, or with a nil question a part or a whole endpoint.
type target struct {
	Endpoint
	question any
}

type failure struct {
	strikes   map[any]bool // the distinct questions or parts that failed in a row
	leftAlone bool
	nextTrial time.Time
	inTrial   bool
	slow      bool
	cause     string
}

// New returns a breaker for requests that normally get this time-out.
func New(timeout time.Duration) *Breaker {
	return &Breaker{timeout: timeout, answered: map[any]time.Time{}, failing: map[target]*failure{}}
}

// Trial is leave to send one request to something that is being left alone.
type Trial struct {
	// Slow means that the last failure was slow, so nobody should wait long.
	Slow    bool
	failure *failure
}

// Admit returns an error if the question must not be asked now. A trial, if there
// is one, must be ended with EndTrial. A nil question stands for any.
func (b *Breaker) Admit(e Endpoint, question any, mayTry bool) (*Trial, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.failing) == 0 {
		return nil, nil
	}
	for _, t := range []target{{Endpoint: Endpoint{ID: e.ID}}, {Endpoint: e}, {e, question}} {
		switch f := b.failing[t]; {
		case f == nil || !f.leftAlone:
		case mayTry && !f.inTrial && !time.Now().Before(f.nextTrial):
			f.inTrial = true
			return &Trial{f.slow, f}, nil
		case t.question != nil:
			return nil, errors.New(f.cause)
		default:
			return nil, fmt.Errorf("the API was not asked, as it has failed repeatedly (%s)", f.cause)
		}
	}
	return nil, nil
}

// EndTrial allows the next trial in due time, unless this one was answered.
func (b *Breaker) EndTrial(t *Trial, took time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t.failure.inTrial, t.failure.slow, t.failure.nextTrial = false, took >= ShortTimeout, time.Now().Add(trialEvery)
}

// Timeout returns the time for a request that would like to have want.
func (b *Breaker) Timeout(want time.Duration) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return min(want, max(max(2*b.timeout, want)-b.outage.length(), ShortTimeout))
}

// Answered records that the endpoint has answered the questions.
func (b *Breaker) Answered(e Endpoint, questions []any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	b.answered[e.ID], b.outage = now, outage{from: now, to: now, answered: now}
	if len(b.failing) == 0 {
		return
	}
	delete(b.failing, target{Endpoint: Endpoint{ID: e.ID}})
	delete(b.failing, target{Endpoint: e})
	for _, question := range questions {
		delete(b.failing, target{e, question})
	}
}

// Failure describes a request that got no answer.
type Failure struct {
	Endpoint  Endpoint
	Questions []any
	Cause     string
	// Try counts from 1. FirstSent is when the first try began, and Took is how long
	// this one lasted.
	Try       int
	FirstSent time.Time
	Took      time.Duration
	TimedOut  bool
	// RetryAfter is the pause that the API asked for, if any.
	RetryAfter time.Duration
}

// AnsweredSince reports whether the endpoint has answered any request since then.
func (b *Breaker) AnsweredSince(e Endpoint, then time.Time) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.answeredSince(e, then)
}

func (b *Breaker) answeredSince(e Endpoint, then time.Time) bool {
	at, ok := b.answered[e.ID]
	return ok && !at.Before(then)
}

// Failed records a failure, and says whether and when to try again.
func (b *Breaker) Failed(f Failure) (pause time.Duration, retry bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	b.outage.add(f.FirstSent, now)
	pause = max(firstPause<<(f.Try-1), f.RetryAfter)
	if !f.TimedOut && f.Try < Tries && b.outage.length()+pause <= retryBudget && now.Sub(f.FirstSent) < max(b.timeout, retryBudget) {
		return pause, true
	}
	for _, question := range f.Questions {
		b.strike(target{f.Endpoint, question}, question, 1, f)
	}
	if b.answeredSince(f.Endpoint, f.FirstSent) { // the fault lies with these questions
		return 0, false
	}
	limit := Tries
	if before := b.outage.length() - now.Sub(f.FirstSent); before+firstPause > retryBudget {
		limit = 1
	}
	b.strike(target{Endpoint: f.Endpoint}, f.Questions[0], limit, f)
	if f.Endpoint.Part != nil {
		b.strike(target{Endpoint: Endpoint{ID: f.Endpoint.ID}}, f.Endpoint.Part, Tries, f)
	}
	return 0, false
}

func (b *Breaker) strike(t target, by any, limit int, cause Failure) {
	f := b.failing[t]
	if f == nil {
		f = &failure{strikes: map[any]bool{}}
		b.failing[t] = f
	}
	f.strikes[by] = true
	f.leftAlone = f.leftAlone || len(f.strikes) >= limit
	f.cause, f.slow, f.nextTrial = cause.Cause, cause.Took >= ShortTimeout, time.Now().Add(max(trialEvery, cause.RetryAfter))
}
