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
		breaker: breaker{timeout: s.Timeout, endpoints: map[any]*endpoint{}},
	}
}

// ErrInterrupted is the result of a request whose context was cancelled.
var ErrInterrupted = outcome.Unavailable(errors.New("the run was interrupted"))

// Do calls fn once it is its turn, and returns by the deadline or when ctx is
// cancelled, even if fn does not. id identifies the endpoint that fn asks.
func (g *Gate) Do(ctx context.Context, id any, fn func(context.Context) error) []outcome.Finding {
	if err := g.breaker.refusal(id); err != nil {
		return outcome.Of(err)
	}
	if !g.acquire(ctx) {
		return outcome.Of(ErrInterrupted)
	}
	r := &request{gate: g, holding: true}
	defer r.end()
	err := g.breaker.refusal(id) // it may have tripped while we queued
	if err == nil && g.limiter.Wait(ctx) != nil {
		err = ErrInterrupted
	}
	if err != nil {
		return outcome.Of(err)
	}
	attempt, err := g.breaker.begin(id)
	if err != nil {
		return outcome.Of(err)
	}

	r.start(ctx, attempt.patience)
	done := make(chan []outcome.Finding, 1)
	go func() {
		findings := outcome.One(outcome.Bug, "the check ended its goroutine")
		defer func() { done <- findings }()
		findings = Guard(r, func() []outcome.Finding { return outcome.Of(fn(r)) })
	}()
	var findings []outcome.Finding
	returned := false
	select {
	case findings = <-done:
		returned = true
	case <-r.Done():
	}
	// A late error is most likely the deadline's, whatever it claims to be.
	left := r.left()
	switch failed := !returned || len(findings) > 0; {
	case failed && ctx.Err() != nil:
		g.breaker.abandon(attempt)
		return outcome.Of(ErrInterrupted)
	case failed && left <= 0:
		findings = outcome.One(outcome.Unanswered, "no answer within %s", attempt.patience)
	}
	g.breaker.finish(attempt, findings, attempt.patience-left)
	return findings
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
