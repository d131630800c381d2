// Package breaker decides how long a request may take, whether a failed one is tried
// again, and when an endpoint is not asked at all.
//
// A run has a budget for the time that it loses to slow and failed requests. Once that is
// spent, a request gets only as long as an ordinary answer needs, and an endpoint that
// misses this deadline is suspended.
//
// Within the budget, a question is tried five times, with doubling pauses. A question that
// has run out of tries is disabled until a probe is answered, and so is an endpoint after
// five such questions in a row.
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
	// probePause follows a quick failure. A slow one is followed by three time-outs.
	probePause = time.Second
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

// New returns a breaker for requests that normally get this time-out. In a strict run, a
// question without an answer is an error, so the budget applies only after the first one.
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

// Admit returns an error if the question must not be asked now. A probe, if there
// is one, must be ended with EndProbe. A nil question stands for any.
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

// Begin returns the time for a request that would like to have want, and a function to call
// when the request has ended. The probe may be nil.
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
		b.budget.lose(now, min(took, b.budget.left(0))) // one long listing must not take what is kept back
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
	// An API with credit to spare hangs so rarely that short time-outs cost little.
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
