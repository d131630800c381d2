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

const (
	// A batch leaves when it is full, when no question has joined it for quiet,
	// or after longest.
	quiet   = 8 * time.Millisecond
	longest = 30 * time.Millisecond

	// maxDepth ends look-ups that call each other for ever.
	maxDepth = 32
)

// Source is something that can be asked.
type Source struct {
	// Endpoint identifies the author's function, and Variant whatever else the
	// answers depend on. Both are comparable.
	Endpoint, Variant any
	// Size is the most questions that one Fetch takes.
	Size int
	// Uncached answers are neither kept nor shared.
	Uncached bool
	// Fetch answers the questions, and may answer others too. Those that it leaves
	// out get the zero Answer. Its error goes to all.
	Fetch func(ctx context.Context, questions []any) (map[any]Answer, error)
}

// Answer is a source's reply to one question.
type Answer struct {
	Value    any
	Found    bool
	Findings []outcome.Finding // shared, so read-only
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
	epoch   int
}

type key struct{ endpoint, variant, question any }

// Requests are shared only at one depth of nesting. Waiting then always leads
// deeper, so look-ups that use each other cannot wait in a circle.
type pendingKey struct {
	key
	depth, epoch int
}

type depthKey struct{}

type flight struct {
	source    Source
	batch     pendingKey
	ctx       context.Context
	cancel    context.CancelFunc
	opened    time.Time
	timer     *time.Timer
	questions []any
	waiters   int

	done     chan struct{} // closed once the rest is set
	answers  map[any]Answer
	findings []outcome.Finding
}

// NewGroup returns a group whose requests go through g.
func NewGroup(g *gate.Gate) *Group {
	return &Group{gate: g, pending: map[pendingKey]*flight{}, open: map[pendingKey]*flight{}}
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
	k := pendingKey{key{source.Endpoint, source.Variant, question}, depth, g.epoch}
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

func (g *Group) newFlight(ctx context.Context, source Source, batch pendingKey) *flight {
	f := &flight{source: source, batch: batch, opened: time.Now(), done: make(chan struct{})}
	f.ctx, f.cancel = context.WithCancel(context.WithValue(context.WithoutCancel(ctx), depthKey{}, batch.depth+1))
	return f
}

// board adds a question to a flight that has not left, and schedules it.
func (g *Group) board(f *flight, question any) {
	f.questions = append(f.questions, question)
	switch {
	case len(f.questions) >= f.source.Size:
		g.closeBatch(f)
		go g.fly(f)
	case f.timer != nil:
		f.timer.Reset(min(quiet, longest-time.Since(f.opened)))
	default:
		g.open[f.batch] = f
		f.timer = time.AfterFunc(quiet, func() {
			g.mu.Lock()
			due := g.closeBatch(f)
			g.mu.Unlock()
			if due {
				g.fly(f)
			}
		})
	}
}

// closeBatch stops f from taking questions, and reports whether it still did.
func (g *Group) closeBatch(f *flight) bool {
	if f.timer == nil || g.open[f.batch] != f {
		return false
	}
	f.timer.Stop()
	delete(g.open, f.batch)
	return true
}

func (g *Group) fly(f *flight) {
	defer close(f.done)
	defer f.cancel()
	fetched := make(chan map[any]Answer, 1) // Fetch may outlive Do
	f.findings = g.gate.Do(f.ctx, f.source.Endpoint, func(ctx context.Context) error {
		answers, err := f.source.Fetch(ctx, f.questions)
		fetched <- answers
		return err
	})
	select {
	case f.answers = <-fetched:
	default:
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.retire(f)
	if f.batch.epoch != g.epoch || f.source.Uncached || !outcome.Definite(f.findings) {
		return
	}
	keep := func(question any) {
		if answer := f.answer(question); !answer.Private {
			g.kept.put(key{f.source.Endpoint, f.source.Variant, question}, answer)
		}
	}
	for question := range f.answers {
		keep(question)
	}
	for _, question := range f.questions {
		keep(question)
	}
}

// retire keeps later questions from joining f.
func (g *Group) retire(f *flight) {
	g.closeBatch(f)
	k := f.batch
	for _, k.question = range f.questions {
		if g.pending[k] == f {
			delete(g.pending, k)
		}
	}
}

func (f *flight) answer(question any) Answer {
	answer := f.answers[question]
	answer.Findings = f.findings
	return answer
}
