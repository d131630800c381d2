package flight

import (
	"context"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// Ticket stands for an answer that may not be there yet.
type Ticket struct {
	// Shared means that the question had been asked before.
	Shared bool

	answer Answer // if call is nil
	group  *Group
	call   *call
}

// Ready reports whether the answer was known when the question was asked.
func (t Ticket) Ready() bool { return t.call == nil }

// Done is closed once the answer is there. The ticket must not be Ready.
func (t Ticket) Done() <-chan struct{} { return t.call.done }

// Wait returns the answer, or an interruption as soon as ctx is cancelled.
func (t Ticket) Wait(ctx context.Context) Answer {
	if t.Ready() {
		return t.answer
	}
	b := t.call.batch
	var giveUp <-chan time.Time
	if b.trial != nil && b.trial.Slow {
		giveUp = time.After(time.Until(b.opened.Add(breaker.ShortTimeout)))
	}
	select {
	case <-t.call.done:
		return t.call.answer
	case <-giveUp:
		t.Detach() // its answer will show that the API is back
		return Answer{Findings: outcome.One(outcome.Unanswered, "the API has failed before, and gave no answer within %s", breaker.ShortTimeout)}
	case <-ctx.Done():
	}
	t.Leave()
	return Answer{Findings: outcome.Of(gate.ErrInterrupted)}
}

// Leave gives up waiting. The request ends if nobody else waits for it.
func (t Ticket) Leave() {
	b := t.call.batch
	t.group.mu.Lock()
	defer t.group.mu.Unlock()
	if b.waiters--; b.waiters == 0 {
		t.group.close(b)
		t.group.retire(b, b.calls)
		b.cancel()
	}
}

// Detach lets the request go on with nobody waiting, until the group is stopped.
func (t Ticket) Detach() {
	if t.Ready() {
		return
	}
	t.group.mu.Lock()
	defer t.group.mu.Unlock()
	if b := t.call.batch; b.unfinished > 0 {
		t.group.detached[b] = true
	}
}
