package flight

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
)

// Ticket stands for an answer that may not be there yet.
type Ticket struct {
	// Shared means that the question had been asked before.
	Shared bool

	answer   Answer // if flight is nil
	group    *Group
	flight   *flight
	question any
}

// Ready reports whether the answer was known when the question was asked.
func (t Ticket) Ready() bool { return t.flight == nil }

// Wait returns the answer, or an interruption as soon as ctx is cancelled.
func (t Ticket) Wait(ctx context.Context) Answer {
	if t.Ready() {
		return t.answer
	}
	select {
	case <-t.flight.done:
		return t.flight.answer(t.question)
	case <-ctx.Done():
	}
	t.group.mu.Lock()
	defer t.group.mu.Unlock()
	if t.flight.waiters--; t.flight.waiters == 0 {
		t.group.retire(t.flight)
		t.flight.cancel()
	}
	return Answer{Findings: outcome.Of(gate.ErrInterrupted)}
}
