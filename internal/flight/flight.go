package flight

import (
	"context"
	"runtime"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
)

const (
	// A batch leaves when it is full, or when no question has joined it for quiet
	// and the batch before it has landed. It never waits longer than longest: each
	// waiting resource holds one of the ten that Terraform plans at once.
	quiet   = 4 * time.Millisecond
	longest = 15 * time.Millisecond
)

// flight is one request, from its first question to its reply.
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
	reply    Reply
	findings []outcome.Finding
	landed   time.Time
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
		g.depart(f)
	case f.timer != nil:
		f.postpone()
	default:
		g.open[f.batch] = f
		f.timer = time.AfterFunc(quiet, func() { g.due(f) })
	}
}

func (f *flight) postpone() { f.timer.Reset(min(quiet, longest-time.Since(f.opened))) }

func (g *Group) due(f *flight) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.open[f.batch] != f:
	case g.flying[f.batch] > 0 && time.Since(f.opened) < longest:
		f.postpone()
	default:
		g.depart(f)
	}
}

func (g *Group) depart(f *flight) {
	g.closeBatch(f)
	if f.source.Size > 1 {
		g.flying[f.batch]++
	}
	go g.fly(f)
}

// closeBatch stops f from taking questions.
func (g *Group) closeBatch(f *flight) {
	if f.timer != nil && g.open[f.batch] == f {
		f.timer.Stop()
		delete(g.open, f.batch)
	}
}

func (g *Group) fly(f *flight) {
	growStack()
	gate.Do(f.ctx, g.gate, f.source.Endpoint,
		func(ctx context.Context) (Reply, error) { return f.source.Fetch(ctx, f.questions) },
		func(reply Reply, findings []outcome.Finding) { g.land(f, reply, findings) },
	)
}

// growStack grows a new goroutine's stack in one step, while it is cheap to copy.
// Growing it bit by bit would be a third of the cost of a quick check.
//
//go:noinline
func growStack() {
	var room [6 << 10]byte
	runtime.KeepAlive(&room)
}

func (g *Group) land(f *flight, reply Reply, findings []outcome.Finding) {
	f.reply, f.findings, f.landed = reply, findings, time.Now()
	defer close(f.done)
	defer f.cancel()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.retire(f)
	if f.source.Size > 1 {
		if g.flying[f.batch]--; g.flying[f.batch] == 0 {
			delete(g.flying, f.batch)
		}
	}
	if f.batch.epoch != g.epoch || f.source.Uncached || !outcome.Definite(f.findings) {
		return
	}
	keep := func(question any) {
		if answer := f.answer(question); !answer.Private {
			g.kept.put(key{f.source.Endpoint, f.source.Client, question}, answer)
		}
	}
	for question := range f.reply.Each {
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
	answer, ok := f.reply.Each[question]
	if !ok {
		answer = f.reply.Rest
	}
	answer.Findings, answer.Landed = f.findings, f.landed
	return answer
}
