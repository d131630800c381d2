// Package gate makes one request on behalf of checks: it keeps to the cap and
// the rate limit, sets a deadline, survives a panic, and stops asking an
// endpoint that does not answer.
package gate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"golang.org/x/time/rate"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
)

// Gate stands before the API of one configured provider. It is safe for
// concurrent use.
type Gate struct {
	slots   chan struct{}
	limiter *rate.Limiter
	breaker breaker
}

// New returns a gate for resolved settings.
func New(s settings.Settings) *Gate {
	limit := rate.Inf
	if s.RequestsPerSecond > 0 && !math.IsInf(s.RequestsPerSecond, 1) {
		limit = rate.Limit(s.RequestsPerSecond)
	}
	return &Gate{
		slots:   make(chan struct{}, s.MaxInFlight),
		limiter: rate.NewLimiter(limit, 1),
		breaker: breaker{timeout: s.Timeout, endpoints: map[Endpoint]*endpoint{}},
	}
}

// ErrInterrupted is the result of a request whose context was cancelled.
var ErrInterrupted = outcome.Unavailable(errors.New("the run was interrupted"))

// Do calls fn once it is its turn, and gives the result to finish, exactly once.
// At the deadline it calls finish from another goroutine, even if fn never
// returns.
func Do[T any](ctx context.Context, g *Gate, id Endpoint, fn func(context.Context) (T, error), finish func(T, []outcome.Finding)) {
	var none T
	attempt, err := g.admit(ctx, id)
	if err != nil {
		finish(none, outcome.Of(err))
		return
	}
	r := &request{gate: g, holding: true}
	conclude := func(result T, findings []outcome.Finding) {
		left, first := r.end()
		// What a call returns after its context has ended cannot be trusted: its
		// error may have lost its cause, and its list may be cut short.
		switch {
		case !first:
			return
		case ctx.Err() != nil:
			g.breaker.abandon(attempt)
			result, findings = none, outcome.Of(ErrInterrupted)
		case left <= 0:
			result, findings = none, outcome.One(outcome.Unanswered, "no answer within %s", attempt.patience)
			fallthrough
		default:
			g.breaker.finish(attempt, findings, attempt.patience-left)
		}
		r.leave() // after the breaker has heard, so that the queue sees it trip
		finish(result, findings)
	}
	r.start(ctx, attempt.patience, func() { conclude(none, nil) })

	result, findings := none, goexit
	defer func() { conclude(result, findings) }()
	findings = Guard(r, func() []outcome.Finding {
		result, err = fn(r)
		return outcome.Of(err)
	})
}

var goexit = outcome.One(outcome.Bug, "the check ended its goroutine")

// admit waits for a slot, which the caller holds unless there is an error.
func (g *Gate) admit(ctx context.Context, id Endpoint) (a attempt, err error) {
	if err := g.breaker.refusal(id); err != nil {
		return a, err
	}
	if !g.acquire(ctx) {
		return a, ErrInterrupted
	}
	// The endpoint may have tripped meanwhile, and a refusal needs no token.
	if err = g.breaker.refusal(id); err == nil && g.limiter.Wait(ctx) != nil {
		err = ErrInterrupted
	}
	if err == nil {
		a, err = g.breaker.begin(id)
	}
	if err != nil {
		<-g.slots
	}
	return a, err
}

func (g *Gate) acquire(ctx context.Context) bool {
	select {
	case g.slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

// Guard runs an author's code, and turns a panic into the provider's bug.
func Guard(ctx context.Context, fn func() []outcome.Finding) (findings []outcome.Finding) {
	defer func() {
		if p := recover(); p != nil {
			findings = outcome.One(outcome.Bug, "the check panicked: %s", fmt.Sprint(p))
			// The panic's value may quote a secret; a stack holds no text.
			tflog.Error(ctx, "Preflight check panicked", map[string]any{"stack": string(debug.Stack())})
		}
	}()
	return fn()
}
