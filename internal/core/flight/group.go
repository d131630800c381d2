// Package flight answers many questions with few requests. Equal questions
// share a request, different ones are gathered into batches, failed requests are
// tried again, and definite answers are kept.
//
// A request belongs to no caller: it runs until it ends or its last waiter has
// left, so one caller's cancellation never fails another.
package flight

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// maxDepth ends look-ups that call each other for ever.
const maxDepth = 32

// Tick orders events. Unlike a clock, it never gives two of them the same time.
type Tick uint64

var ticks atomic.Uint64

// Now returns a Tick that is later than all before it.
func Now() Tick { return Tick(ticks.Add(1)) }

// Source is something that can be asked.
type Source struct {
	// Endpoint identifies the author's function, and Client the meta that it gets.
	// Answers are shared only where both are equal.
	Endpoint breaker.Endpoint
	Client   any
	// Size is the most questions that one Fetch takes.
	Size int
	// Timeout, if set, replaces that of the settings.
	Timeout time.Duration
	// After rules out answers to requests that were sent before it.
	After Tick
	// Uncached answers are neither kept nor shared.
	Uncached bool
	// Optional requests are only a short cut. They are not retried, their failure or
	// slowness counts against nothing, and they take at most a quarter of the slots.
	Optional bool
	// Fetch answers the questions. Its error goes to all.
	Fetch func(ctx context.Context, questions []any) (Reply, error)
}

// Reply is the result of one Fetch.
type Reply struct {
	Each map[any]Answer // may answer questions that were not asked
	Rest Answer         // for those that Each leaves out
	// Relayed means that a failure is that of a nested request, which has been
	// retried and counted already.
	Relayed bool
}

// Answer is a source's reply to one question.
type Answer struct {
	Value    any
	Found    bool
	Findings []outcome.Finding // shared, so read-only
	// Sent is when the oldest request behind the answer was sent. A Fetch sets it
	// only if it used other answers.
	Sent     Tick
	Received time.Time
	// Took is how long the last try of its own request lasted.
	Took time.Duration
	// Private answers hold only for the caller whose Source was used.
	Private bool
}

// Group holds the requests and answers of one configured provider. It is safe
// for concurrent use.
type Group struct {
	gate    *gate.Gate
	breaker *breaker.Breaker
	timeout time.Duration
	// optional has a place for each Optional request that may be out at once.
	optional chan struct{}

	mu       sync.Mutex // guards the rest, and the batches' calls and counts
	kept     cache
	pending  map[pendingKey]*call
	open     map[pendingKey]*batch // still taking questions
	out      map[pendingKey]int    // batches that were sent and are not finished
	detached map[*batch]bool       // these go on without a waiter
}

type key struct {
	endpoint         breaker.Endpoint
	client, question any
}

// Requests are shared only at one depth of nesting. Waiting then always leads
// deeper, so look-ups that use each other cannot wait in a circle.
type pendingKey struct {
	key
	depth int
}

type depthKey struct{}

// NewGroup returns a group for resolved settings.
func NewGroup(s settings.Settings) *Group {
	return &Group{
		gate: gate.New(s.MaxInFlight, s.RequestsPerSecond), breaker: breaker.New(s.Timeout, s.Mode == settings.Strict), timeout: s.Timeout,
		optional: make(chan struct{}, max(s.MaxInFlight/4, 1)),
		pending:  map[pendingKey]*call{}, open: map[pendingKey]*batch{}, out: map[pendingKey]int{}, detached: map[*batch]bool{},
	}
}

// Stop cancels the requests that go on without a waiter.
func (g *Group) Stop() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for b := range g.detached {
		b.cancel()
	}
}

// Ask puts a comparable question without waiting. Unless the ticket is Ready, one
// of Wait, Leave and Detach must be called on it, once.
func (g *Group) Ask(ctx context.Context, source Source, question any) Ticket {
	depth, _ := ctx.Value(depthKey{}).(int)
	if depth > maxDepth {
		return Ticket{answer: Answer{Findings: outcome.One(outcome.Bug, "look-ups are nested more than %d deep", maxDepth)}}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	k := pendingKey{key{source.Endpoint, source.Client, question}, depth}
	if !source.Uncached {
		if answer, ok := g.kept.get(k.key); ok && answer.Sent > source.After {
			return Ticket{answer: answer, Shared: true}
		}
	}
	c := g.pending[k]
	shared := c != nil && (c.batch.sent == 0 || !source.Uncached && c.batch.sent > source.After)
	if !shared {
		probe, err := g.breaker.Admit(source.Endpoint, question, true)
		if err != nil {
			return Ticket{answer: Answer{Findings: outcome.Of(outcome.Unavailable(err))}}
		}
		if c = g.add(ctx, source, k, probe); probe == nil { // only its asker waits for a probe
			g.pending[k] = c
		}
	}
	c.batch.waiters++
	return Ticket{group: g, call: c, Shared: shared}
}
