package flight

import (
	"context"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
)

const (
	// A batch is sent when it is full. It is also sent when no question has joined it for quietPeriod,
	// provided that the batch before it has finished. It never waits longer than maxBatchWait, because
	// Terraform plans only ten resources at once, and each that waits holds up another.
	quietPeriod  = 4 * time.Millisecond
	maxBatchWait = 15 * time.Millisecond
)

// call is one question that has no answer yet.
type call struct {
	question any
	batch    *batch
	done     chan struct{} // closed once answer is set
	answer   Answer
}

// batch holds the questions that are sent in one request.
type batch struct {
	source Source
	key    batchKey
	ctx    context.Context
	cancel context.CancelFunc
	opened time.Time
	timer  *time.Timer // nil if the batch was sent at once
	sent   Tick        // zero while it gathers questions

	calls      []*call
	unfinished int // calls without an answer
	waiters    int // tickets that have not left
}

// batchKey is equal for questions that may be sent together.
type batchKey struct {
	endpoint breaker.Endpoint
	client   any
	size     int
	required bool
	// depth counts the requests that this one is nested in. A request waits only for deeper ones, so
	// look-ups that use each other cannot deadlock.
	depth int
}

// pendingKey is equal for questions that may share one call.
type pendingKey struct {
	batch    batchKey
	question any
}

// outerKey is the context key of the batch whose Fetch is running.
type outerKey struct{}

// add puts the question in a batch, and sends the batch or starts its timer. g.mu must be held.
func (g *Group) add(ctx context.Context, source Source, k pendingKey) *call {
	b := g.gathering[k.batch]
	if b == nil {
		b = &batch{source: source, key: k.batch, opened: time.Now()}
		b.ctx, b.cancel = context.WithCancel(context.WithValue(context.WithoutCancel(ctx), outerKey{}, b))
	}
	c := &call{question: k.question, batch: b, done: make(chan struct{})}
	g.pending[k] = c
	b.calls = append(b.calls, c)
	b.unfinished++
	switch {
	case len(b.calls) >= source.Size:
		g.dispatch(b)
	case b.timer != nil:
		b.postpone()
	default:
		g.gathering[k.batch] = b
		b.timer = time.AfterFunc(quietPeriod, func() { g.onTimer(b) })
	}
	return c
}

func (b *batch) postpone() { b.timer.Reset(min(quietPeriod, maxBatchWait-time.Since(b.opened))) }

func (g *Group) onTimer(b *batch) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.gathering[b.key] != b: // it has been sent or cancelled meanwhile
	case g.inFlight[b.key] > 0 && time.Since(b.opened) < maxBatchWait:
		b.postpone()
	default:
		g.dispatch(b)
	}
}

// dispatch sends the batch. g.mu must be held.
func (g *Group) dispatch(b *batch) {
	g.stopGathering(b)
	b.sent = Now()
	g.inFlight[b.key]++
	go g.send(attempt{batch: b, calls: b.calls, try: 1})
}

// stopGathering stops b from taking questions. g.mu must be held.
func (g *Group) stopGathering(b *batch) {
	if g.gathering[b.key] == b {
		b.timer.Stop()
		delete(g.gathering, b.key)
	}
}

// stopSharing removes the calls from g.pending, so that the same question later makes a new request.
// g.mu must be held.
func (g *Group) stopSharing(calls []*call) {
	for _, c := range calls {
		k := pendingKey{c.batch.key, c.question}
		if g.pending[k] == c {
			delete(g.pending, k)
		}
	}
}
