package flight

import (
	"context"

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

var closed = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

// Done is closed once the answer is there.
func (t Ticket) Done() <-chan struct{} {
	if t.Ready() {
		return closed
	}
	return t.call.done
}

// Peek returns the answer if it is there, and else a zero one.
func (t Ticket) Peek() Answer {
	if t.Ready() {
		return t.answer
	}
	select {
	case <-t.call.done:
		return t.call.answer
	default:
		return Answer{}
	}
}

// Wait returns the answer, or an interruption as soon as ctx is cancelled.
func (t Ticket) Wait(ctx context.Context) Answer {
	if t.Ready() {
		return t.answer
	}
	select {
	case <-t.call.done:
		return t.call.answer
	case <-ctx.Done():
	}
	t.Leave()
	return Answer{Findings: outcome.Of(outcome.ErrInterrupted)}
}

// Leave gives up waiting. The request ends if nobody else waits for it.
func (t Ticket) Leave() {
	b := t.call.batch
	t.group.mu.Lock()
	defer t.group.mu.Unlock()
	b.waiters--
	if b.waiters == 0 {
		t.group.stopGathering(b)
		t.group.stopSharing(b.calls)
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
