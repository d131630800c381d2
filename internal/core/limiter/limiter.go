// Package limiter makes one request on behalf of checks. It limits how many requests are open and how fast
// they start, sets a deadline, and recovers from a panic.
package limiter

import (
	"context"
	"math"
	"time"

	"golang.org/x/time/rate"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
)

// Limiter limits the requests of one configured provider. An open request holds one of its slots. A Limiter
// is safe for concurrent use.
type Limiter struct {
	slots chan struct{}
	rate  *rate.Limiter
}

// New returns a limiter. A perSecond of zero is no limit.
func New(maxInFlight int, perSecond float64) *Limiter {
	limit := rate.Inf
	if perSecond > 0 && !math.IsInf(perSecond, 1) {
		limit = rate.Limit(perSecond)
	}
	return &Limiter{slots: make(chan struct{}, maxInFlight), rate: rate.NewLimiter(limit, 1)}
}

// Ending says how a request ended.
type Ending uint8

const (
	Returned Ending = iota // the function returned or panicked in time
	NotSent                // it was refused or interrupted
	TimedOut               // the deadline passed
	Delayed                // the deadline passed, mostly in waiting for other requests
)

// Result is what became of a request.
type Result[T any] struct {
	Value    T
	Findings []outcome.Finding
	Ending   Ending
	// Took is how long the call lasted, and Waited how much of that it waited for other requests.
	Took, Waited time.Duration
}

// Request is a call of an author's function.
type Request[T any] struct {
	// Admit is called once the request has a slot. If it returns an error, the request is not sent.
	Admit   func() error
	Timeout time.Duration
	// Timer, if not nil, runs while the call holds its slot.
	Timer *breaker.Timer
	Call  func(context.Context) (T, error)
	// Finish is called exactly once, before the next request gets the slot. At the
	// deadline another goroutine calls it, even if Call never returns.
	Finish func(Result[T])
}

// Do waits for a slot and for the rate limit, and then makes the request.
func Do[T any](ctx context.Context, l *Limiter, req Request[T]) {
	err := l.admit(ctx, req.Admit)
	if err != nil {
		req.Finish(Result[T]{Findings: outcome.Of(outcome.Unavailable(err)), Ending: NotSent})
		return
	}
	r := &running{limiter: l, slotTimer: req.Timer}
	r.hold()
	// conclude runs at the deadline and when the call returns. Only the first time counts.
	conclude := func(result Result[T]) {
		ending, waited, first := r.end()
		if !first {
			return
		}
		defer r.leave()
		// Ignore what a call returns after its context has ended. Its error may not show the real
		// cause, and its list may be incomplete.
		switch {
		case ctx.Err() != nil:
			result = Result[T]{Findings: outcome.Of(outcome.ErrInterrupted), Ending: NotSent}
		case ending != Returned:
			result = Result[T]{Findings: outcome.One(outcome.Unanswered, "no answer within %s", req.Timeout.Round(time.Millisecond)), Ending: ending}
		}
		result.Took, result.Waited = time.Since(r.began), waited
		req.Finish(result)
	}
	callCtx := r.start(ctx, req.Timeout, func() { conclude(Result[T]{}) })

	result := Result[T]{Findings: panics.Exited}
	defer func() { conclude(result) }()
	result.Findings = panics.Catch(callCtx, func() []outcome.Finding {
		result.Value, err = req.Call(callCtx)
		return outcome.Of(err)
	})
}

// admit waits for a slot, which the caller holds unless there is an error.
func (l *Limiter) admit(ctx context.Context, admit func() error) error {
	if !l.acquire(ctx) {
		return outcome.ErrInterrupted
	}
	err := admit() // a refused request does not count against the rate limit
	if err == nil && l.rate.Wait(ctx) != nil {
		err = outcome.ErrInterrupted
	}
	if err != nil {
		<-l.slots
	}
	return err
}

func (l *Limiter) acquire(ctx context.Context) bool {
	select {
	case l.slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}
