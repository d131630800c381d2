// Package gate makes one request on behalf of checks. It limits how many requests are open and how fast
// they start, sets a deadline, and recovers from a panic.
package gate

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"golang.org/x/time/rate"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Gate limits the requests of one configured provider. An open request holds one of its slots. A Gate
// is safe for concurrent use.
type Gate struct {
	slots   chan struct{}
	limiter *rate.Limiter
}

// New returns a gate. A perSecond of zero is no limit.
func New(maxInFlight int, perSecond float64) *Gate {
	limit := rate.Inf
	if perSecond > 0 && !math.IsInf(perSecond, 1) {
		limit = rate.Limit(perSecond)
	}
	return &Gate{slots: make(chan struct{}, maxInFlight), limiter: rate.NewLimiter(limit, 1)}
}

// ErrInterrupted is the result of a request whose context was cancelled.
var ErrInterrupted = outcome.Unavailable(words.Errorf("the run was interrupted"))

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

// Do makes the request once it is its turn.
func Do[T any](ctx context.Context, g *Gate, req Request[T]) {
	err := g.admit(ctx, req.Admit)
	if err != nil {
		req.Finish(Result[T]{Findings: outcome.Of(outcome.Unavailable(err)), Ending: NotSent})
		return
	}
	r := &running{gate: g, slotTimer: req.Timer}
	r.hold()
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
			result = Result[T]{Findings: outcome.Of(ErrInterrupted), Ending: NotSent}
		case ending != Returned:
			result = Result[T]{Findings: outcome.One(outcome.Unanswered, "no answer within %s", req.Timeout.Round(time.Millisecond)), Ending: ending}
		}
		result.Took, result.Waited = time.Since(r.began), waited
		req.Finish(result)
	}
	callCtx := r.start(ctx, req.Timeout, func() { conclude(Result[T]{}) })

	result := Result[T]{Findings: Exited}
	defer func() { conclude(result) }()
	result.Findings = Guard(callCtx, func() []outcome.Finding {
		result.Value, err = req.Call(callCtx)
		return outcome.Of(err)
	})
}

// Exited is the finding for an author's function that calls runtime.Goexit.
var Exited = outcome.One(outcome.Bug, "the check ended its goroutine")

// admit waits for a slot, which the caller holds unless there is an error.
func (g *Gate) admit(ctx context.Context, admit func() error) error {
	if !g.acquire(ctx) {
		return ErrInterrupted
	}
	err := admit() // a refused request does not count against the rate limit
	if err == nil && g.limiter.Wait(ctx) != nil {
		err = ErrInterrupted
	}
	if err != nil {
		<-g.slots
	}
	return err
}

func (g *Gate) acquire(ctx context.Context) bool {
	select {
	case g.slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

// Guard runs code of the provider's author, and reports a panic as a bug in the provider.
func Guard(ctx context.Context, fn func() []outcome.Finding) (findings []outcome.Finding) {
	defer func() {
		if p := recover(); p != nil {
			findings = outcome.One(outcome.Bug, "the check panicked: %s", fmt.Sprint(p))
			// Log only the stack, since the panic's value may quote a secret.
			tflog.Error(ctx, "Preflight check panicked", map[string]any{"stack": string(debug.Stack())})
		}
	}()
	return fn()
}

// Isolate is Guard on a goroutine of its own, so that runtime.Goexit cannot end
// the caller's. It returns a function that waits for the findings.
func Isolate(ctx context.Context, fn func() []outcome.Finding) (wait func() []outcome.Finding) {
	result := make(chan []outcome.Finding, 1)
	go func() {
		findings := Exited
		defer func() { result <- findings }()
		findings = Guard(ctx, fn)
	}()
	return func() []outcome.Finding {
		select {
		case findings := <-result:
			return findings
		case <-ctx.Done():
			return outcome.Of(ErrInterrupted)
		}
	}
}
