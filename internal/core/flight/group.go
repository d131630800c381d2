// Package flight answers many questions with few requests. A question is one thing to ask the API, such
// as whether a name exists. Equal questions share a request, and different ones are gathered into
// batches. Failed requests are tried again, and definite answers are cached.
//
// A request runs until it ends or no caller waits for it any more. So if one caller is cancelled, the
// others still get their answers.
package flight

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/limiter"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// maxDepth limits nesting, so that look-ups cannot call each other for ever.
const maxDepth = 32

// Tick orders events. Unlike a clock, it never gives two of them the same time.
type Tick uint64

var ticks atomic.Uint64

// Now returns a Tick that is later than all before it.
func Now() Tick { return Tick(ticks.Add(1)) }

// Source describes a function that answers questions, and how to call it.
type Source struct {
	// Endpoint identifies the author's function, and Client the meta that it gets.
	// Answers are shared only where both are equal.
	Endpoint breaker.Endpoint
	Client   any
	// Size is the most questions that one Fetch takes.
	Size int
	// Timeout, if set, replaces that of the settings.
	Timeout time.Duration
	// After excludes the answers to requests that were sent before this tick.
	After Tick
	// Uncached answers are neither kept nor shared.
	Uncached bool
	// Optional requests only speed up a run, which can do without them. They are not retried, and their
	// failures and delays do not count against the breaker. They take at most a quarter of the limiter's
	// slots.
	Optional bool
	// Required requests decide whether the provider may act. They are sent whatever the breaker says,
	// and are retried as [breaker.RetryRequired] says. They take no answer that was asked for earlier,
	// and share a request only with each other. The look-ups that Fetch makes are Required too.
	Required bool
	// Fetch answers the questions. If it fails, every question gets its error.
	Fetch func(ctx context.Context, questions []any) (Reply, error)
}

// mayJoin reports whether the answers to b will be new enough for s.
func (s Source) mayJoin(b *batch) bool {
	return b.sent == 0 || !s.Uncached && b.sent > s.After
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
	// Took is how long the request lasted.
	Took time.Duration
	// A Private answer is valid only for the caller whose Source was used, and is not cached.
	Private bool
}

// Group holds the requests and answers of one configured provider. It is safe
// for concurrent use.
type Group struct {
	limiter *limiter.Limiter
	breaker *breaker.Breaker
	timeout time.Duration
	// optional is a semaphore that limits the open Optional requests.
	optional chan struct{}

	mu        sync.Mutex // guards the rest, and the batches' calls and counts
	cached    cache
	pending   map[pendingKey]*call
	gathering map[batchKey]*batch // these still take questions
	inFlight  map[batchKey]int    // how many batches were sent and are not finished
	detached  map[*batch]bool     // these go on without a waiter
}

// NewGroup returns a group for resolved settings.
func NewGroup(s settings.Settings) *Group {
	return &Group{
		limiter:   limiter.New(s.MaxInFlight, s.RequestsPerSecond),
		breaker:   breaker.New(s.Timeout, s.Mode == settings.Strict),
		timeout:   s.Timeout,
		optional:  make(chan struct{}, max(s.MaxInFlight/4, 1)),
		pending:   map[pendingKey]*call{},
		gathering: map[batchKey]*batch{},
		inFlight:  map[batchKey]int{},
		detached:  map[*batch]bool{},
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

// Ask asks a question, which must be comparable, and does not wait for the answer. Unless the ticket is
// Ready, the caller must call exactly one of Wait, Leave and Detach, once.
func (g *Group) Ask(ctx context.Context, source Source, question any) Ticket {
	depth := 0
	outer, nested := ctx.Value(outerKey{}).(*batch)
	if nested {
		depth = outer.key.depth + 1
	}
	if depth > maxDepth {
		return Ticket{answer: Answer{Findings: outcome.One(outcome.Bug, "look-ups are nested more than %d deep", maxDepth)}}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case nested && outer.source.Required:
		source.Required, source.After = true, max(source.After, outer.sent)
	case source.Required:
		source.After = Now()
	}
	if !source.Uncached {
		answer, ok := g.cached.get(cacheKey{source.Endpoint, source.Client, question})
		if ok && answer.Sent > source.After {
			return Ticket{answer: answer, Shared: true}
		}
	}
	k := pendingKey{batchKey{source.Endpoint, source.Client, source.Size, source.Required, depth}, question}
	c := g.pending[k]
	shared := c != nil && source.mayJoin(c.batch)
	if !shared {
		if err := g.admit(source, question); err != nil {
			return Ticket{answer: Answer{Findings: outcome.Of(outcome.Unavailable(err))}}
		}
		c = g.add(ctx, source, k)
	}
	c.batch.waiters++
	return Ticket{group: g, call: c, Shared: shared}
}

// admit returns an error if the breaker refuses the question. With a nil question, it looks only at the
// endpoint.
func (g *Group) admit(source Source, question any) error {
	if source.Required {
		return nil
	}
	return g.breaker.Admit(source.Endpoint, question)
}
