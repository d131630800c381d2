package flight

import (
	"context"
	"time"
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
	key    pendingKey // with the size in place of a question
	ctx    context.Context
	cancel context.CancelFunc
	opened time.Time
	timer  *time.Timer
	sent   Tick

	calls      []*call
	unfinished int
	waiters    int
}

// add puts the question of k in a batch, and sends the batch or starts its timer.
func (g *Group) add(ctx context.Context, source Source, k pendingKey) *call {
	c := &call{question: k.question, done: make(chan struct{})}
	k.question = source.Size
	b := g.open[k]
	if b == nil {
		b = &batch{source: source, key: k, opened: time.Now()}
		b.ctx, b.cancel = context.WithCancel(context.WithValue(context.WithoutCancel(ctx), outerKey{}, b))
	}
	c.batch, b.calls = b, append(b.calls, c)
	b.unfinished++
	switch {
	case len(b.calls) >= source.Size:
		g.dispatch(b)
	case b.timer != nil:
		b.postpone()
	default:
		g.open[k] = b
		b.timer = time.AfterFunc(quietPeriod, func() { g.due(b) })
	}
	return c
}

func (b *batch) postpone() { b.timer.Reset(min(quietPeriod, maxBatchWait-time.Since(b.opened))) }

func (g *Group) due(b *batch) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.open[b.key] != b:
	case g.out[b.key] > 0 && time.Since(b.opened) < maxBatchWait:
		b.postpone()
	default:
		g.dispatch(b)
	}
}

func (g *Group) dispatch(b *batch) {
	g.close(b)
	b.sent = Now()
	if b.source.Size > 1 {
		g.out[b.key]++
	}
	go g.send(attempt{batch: b, calls: b.calls, try: 1})
}

// close stops b from taking questions.
func (g *Group) close(b *batch) {
	if b.timer != nil && g.open[b.key] == b {
		b.timer.Stop()
		delete(g.open, b.key)
	}
}

// retire removes the calls from g.pending, so that the same question later makes a new request.
func (g *Group) retire(b *batch, calls []*call) {
	k := b.key
	for _, c := range calls {
		if k.question = c.question; g.pending[k] == c {
			delete(g.pending, k)
		}
	}
}
