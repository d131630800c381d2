// Package flight answers many questions with few requests. Equal questions
// share a request, different ones are gathered into batches, and definite
// answers are kept.
//
// A request belongs to no caller: it runs until it ends or its last waiter has
// left, so one caller's cancellation never fails another.
package flight

import (
	"context"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
)

// maxDepth ends look-ups that call each other for ever.
const maxDepth = 32

// Source is something that can be asked.
type Source struct {
	// Endpoint identifies the author's function, and Client the meta that it gets.
	// Answers are shared only where both are equal.
	Endpoint gate.Endpoint
	Client   any
	// Size is the most questions that one Fetch takes.
	Size int
	// Uncached answers are neither kept nor shared.
	Uncached bool
	// Fetch answers the questions. Its error goes to all.
	Fetch func(ctx context.Context, questions []any) (Reply, error)
}

// Reply is the result of one Fetch.
type Reply struct {
	Each map[any]Answer // may answer questions that were not asked
	Rest Answer         // for those that Each leaves out
}

// Answer is a source's reply to one question.
type Answer struct {
	Value    any
	Found    bool
	Findings []outcome.Finding // shared, so read-only
	Landed   time.Time
	// Private answers hold only for the caller whose Source was used.
	Private bool
}

// Group holds the requests and answers of one configured provider. It is safe
// for concurrent use.
type Group struct {
	gate *gate.Gate

	mu      sync.Mutex // guards the rest, and the flights' waiters and questions
	kept    cache
	pending map[pendingKey]*flight
	open    map[pendingKey]*flight // batches still taking questions
	flying  map[pendingKey]int     // batches that have left
	epoch   int
}

type key struct {
	endpoint         gate.Endpoint
	client, question any
}

// Requests are shared only at one depth of nesting. Waiting then always leads
// deeper, so look-ups that use each other cannot wait in a circle.
type pendingKey struct {
	key
	depth, epoch int
}

type depthKey struct{}

// NewGroup returns a group whose requests go through g.
func NewGroup(g *gate.Gate) *Group {
	return &Group{gate: g, pending: map[pendingKey]*flight{}, open: map[pendingKey]*flight{}, flying: map[pendingKey]int{}}
}

// Forget drops the kept answers, and those that are on their way.
func (g *Group) Forget() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.kept = cache{}
	g.epoch++
}

// Ask puts a comparable question without waiting. Wait must be called on the
// ticket exactly once.
func (g *Group) Ask(ctx context.Context, source Source, question any) Ticket {
	depth, _ := ctx.Value(depthKey{}).(int)
	if depth > maxDepth {
		return Ticket{answer: Answer{Findings: outcome.One(outcome.Bug, "look-ups are nested more than %d deep", maxDepth)}}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	k := pendingKey{key{source.Endpoint, source.Client, question}, depth, g.epoch}
	if !source.Uncached {
		if answer, ok := g.kept.get(k.key); ok {
			return Ticket{answer: answer, Shared: true}
		}
	}
	batch := k
	batch.question = source.Size
	f := g.pending[k]
	shared := f != nil && (!source.Uncached || f == g.open[batch])
	if !shared {
		if f = g.open[batch]; f == nil {
			f = g.newFlight(ctx, source, batch)
		}
		g.pending[k] = f
		g.board(f, question)
	}
	f.waiters++
	return Ticket{group: g, flight: f, question: question, Shared: shared}
}
