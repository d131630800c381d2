// Package breaker decides how long a request may take, whether a failed one is tried
// again, and when an endpoint is not asked at all.
//
// An endpoint is one of the provider's functions that asks the API. A question is one thing that is
// asked of it, such as a name.
//
// A run may lose only so much time to slow and failed requests: that is its budget. Once the budget is
// spent, a request gets only as long as an ordinary answer needs. An endpoint that misses this deadline
// is suspended: it is not asked for a while.
//
// While there is budget left, a question is tried five times, with doubling pauses. After that the
// question is disabled. Five such questions in a row disable their endpoint. A probe is a single
// request that is let through now and then. If it is answered, the question or endpoint is enabled
// again.
package breaker

import (
	"container/list"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

const (
	// Tries is the most requests for one question.
	Tries      = 5
	firstPause = 100 * time.Millisecond
	// outageRetries is how long retries go on while no endpoint answers.
	outageRetries = 3 * time.Second
	// probePause is the wait before a probe, after a quick failure. For a slow failure, see slowPause.
	probePause = time.Second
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
	timeout time.Duration
	strict  bool

	mu         sync.Mutex // guards the rest
	budget     budget
	open       list.List // when each open request began, oldest first
	lastAnswer time.Time
	lastGaveUp time.Time
	answered   map[any]time.Time // when each Endpoint.ID last answered
	suspended  map[any]time.Time // until when each Endpoint.ID is not asked
	failing    map[target]*failure
}

// New returns a breaker for requests that normally get this time-out. In strict mode, an unanswered
// question fails the plan. So there the budget applies only after a question has gone unanswered.
func New(timeout time.Duration, strict bool) *Breaker {
	return &Breaker{
		timeout: timeout, strict: strict, budget: newBudget(timeout),
		answered: map[any]time.Time{}, suspended: map[any]time.Time{}, failing: map[target]*failure{},
	}
}

// limited reports whether the budget applies.
func (b *Breaker) limited(now time.Time) bool {
	return !b.strict || now.Sub(b.lastGaveUp) <= b.budget.window
}

// lost returns the time that counts against the budget.
func (b *Breaker) lost(now time.Time) time.Duration {
	if !b.limited(now) {
		return 0
	}
	return b.budget.lostSince(now, time.Time{})
}

// Admit returns an error if the question must not be asked now. If it returns a probe, the caller must
// call EndProbe. With a nil question, Admit looks only at the endpoint.
func (b *Breaker) Admit(e Endpoint, question any, mayProbe bool) (*Probe, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if until, ok := b.suspended[e.ID]; ok && time.Now().Before(until) {
		return nil, words.Errorf("the API was not asked, as slow or failed requests have already cost this run about %s; a longer TF_PREFLIGHT_TIMEOUT allows more", b.budget.total)
	}
	if len(b.failing) == 0 {
		return nil, nil
	}
	for _, t := range []target{{Endpoint: Endpoint{ID: e.ID}}, {Endpoint: e}, {e, question}} {
		switch f := b.failing[t]; {
		case f == nil || !f.disabled:
		case mayProbe && !f.probing && !time.Now().Before(f.nextProbe):
			return b.startProbe(f), nil
		case t.question != nil:
			return nil, &words.Error{Text: f.cause}
		default:
			return nil, words.Errorf("the API was not asked, as it has failed repeatedly (%s)", f.cause)
		}
	}
	return nil, nil
}

// Begin returns the time-out for a request, which is at most want. Call end when the request has ended.
// The probe may be nil.
func (b *Breaker) Begin(want time.Duration, probe *Probe) (timeout time.Duration, end func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	if probe != nil && probe.brief {
		want = min(want, b.budget.ordinary)
	}
	request := b.open.PushBack(now)
	if b.limited(now) {
		want = b.budget.timeout(want, b.lost(now), now.Sub(b.open.Front().Value.(time.Time)))
	}
	return want, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.open.Remove(request)
	}
}

// Answered records that the endpoint has answered the questions, and how long the
// run waited for that.
func (b *Breaker) Answered(e Endpoint, questions []any, took time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	b.answered[e.ID], b.lastAnswer = now, now
	if took <= b.budget.ordinary {
		b.budget.earn(took)
	} else {
		b.budget.lose(now, min(took, b.budget.left(0))) // one long listing must not use up the reserve
	}
	if len(b.failing) == 0 {
		return
	}
	delete(b.failing, target{Endpoint: Endpoint{ID: e.ID}})
	delete(b.failing, target{Endpoint: e})
	for _, question := range questions {
		delete(b.failing, target{e, question})
	}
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

// Paused records the end of a pause between two tries.
func (b *Breaker) Paused(pause time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.budget.lose(time.Now(), pause)
}

// Failure describes a request that got no answer.
type Failure struct {
	Endpoint  Endpoint
	Questions []any
	Cause     words.Text
	// Try counts from 1. FirstSent is when the first try began, and Took is how long
	// this one lasted.
	Try       int
	FirstSent time.Time
	Took      time.Duration
	TimedOut  bool
	// RetryAfter is the pause that the API asked for, if any.
	RetryAfter time.Duration
}

// Failed records a failure, and says whether and when to try again.
func (b *Breaker) Failed(f Failure) (pause time.Duration, retry bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	paid := b.budget.lose(now, f.Took)
	outage, tried := b.budget.lostSince(now, b.lastAnswer), now.Sub(f.FirstSent)

	pause = max(firstPause<<(f.Try-1), f.RetryAfter)
	affordable := pause <= max(b.budget.credit, b.budget.left(b.lost(now)))
	if !f.TimedOut && f.Try < Tries && affordable && pause <= outageRetries-outage && tried < max(b.timeout, outageRetries) {
		return pause, true
	}

	b.lastGaveUp = now
	// Do not suspend an endpoint while the budget has credit. Such an API rarely hangs, so short
	// time-outs cost little.
	if f.TimedOut && !paid && b.budget.credit < b.budget.ordinary && b.budget.left(b.lost(now)) <= 0 {
		b.suspended[f.Endpoint.ID] = now.Add(b.slowPause())
	}
	// One question is enough to disable an endpoint that was first asked during an outage.
	limit := Tries
	if outage-tried+firstPause > outageRetries {
		limit = 1
	}
	b.giveUp(f, limit)
	return 0, false
}
