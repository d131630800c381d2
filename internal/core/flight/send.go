package flight

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// attempt is one request for some or all of a batch's questions.
type attempt struct {
	batch *batch
	calls []*call
	try   int
	// first is when the first try of these questions began, and previous is when the last try did.
	first, previous time.Time
}

func (g *Group) send(a attempt) {
	b, questions := a.batch, make([]any, len(a.calls))
	for i, c := range a.calls {
		questions[i] = c.question
	}
	if b.source.Optional {
		select {
		case g.optional <- struct{}{}:
			defer func() { <-g.optional }()
		case <-b.ctx.Done():
		}
	}
	end := func() {}
	gate.Do(b.ctx, g.gate, gate.Request[Reply]{
		Admit: func() (err error) {
			if b.probe == nil && !b.source.Required { // the endpoint may have failed meanwhile
				_, err = g.breaker.Admit(b.source.Endpoint, nil, false)
			}
			return err
		},
		Begin: func() time.Duration {
			timeout := cmp.Or(b.source.Timeout, g.timeout)
			if !b.source.Optional && !b.source.Required {
				timeout, end = g.breaker.Begin(timeout, b.probe)
			}
			return timeout
		},
		Call: func(ctx context.Context) (Reply, error) { return b.source.Fetch(ctx, questions) },
		Finish: func(result gate.Result[Reply]) {
			end()
			if !g.retry(a, questions, result) {
				g.finish(a, result)
			}
		},
	})
}

// retry tells the breaker how the attempt went, and reports whether another follows.
func (g *Group) retry(a attempt, questions []any, result gate.Result[Reply]) bool {
	b, began := a.batch, time.Now().Add(-result.Took)
	took := result.Took - result.Waited // nested requests are counted by themselves
	if b.source.Optional || b.source.Required {
		took = 0
	}
	if b.probe != nil {
		defer g.breaker.EndProbe(b.probe, took, result.Ending == gate.TimedOut)
	}
	switch {
	case result.Ending == gate.NotSent || result.Value.Relayed:
		return false
	case !outcome.Retryable(result.Findings):
		g.breaker.Answered(b.source.Endpoint, questions, took)
		return false
	case b.probe != nil || b.source.Optional:
		return false
	case result.Ending == gate.Delayed: // the nested answers that it waited for are cached by now
		if a.try++; a.try <= breaker.Tries {
			go g.send(a)
		}
		return a.try <= breaker.Tries
	}
	// If the endpoint answers other requests, only some of these questions fail. Splitting the batch to
	// find them does not count as a try.
	if a.first.IsZero() || len(a.calls) > 1 && g.breaker.AnsweredSince(b.source.Endpoint, a.previous) {
		a.first, a.try = cmp.Or(a.first, began), 1
	}
	cause := outcome.Only(outcome.Unanswered, result.Findings)[0]
	failed := g.breaker.Failed
	if b.source.Required {
		failed = breaker.RetryRequired
	}
	pause, again := failed(breaker.Failure{
		Endpoint: b.source.Endpoint, Questions: questions, Cause: cause.Message, RetryAfter: cause.RetryAfter,
		Try: a.try, FirstSent: a.first, Took: took, TimedOut: result.Ending == gate.TimedOut,
	})
	if !again {
		return false
	}
	size := (len(a.calls) + 1) / 2
	if cause.RetryAfter > 0 { // the API wants fewer requests, not more
		size = len(a.calls)
	}
	for calls := range slices.Chunk(a.calls, size) {
		go func() {
			select {
			case <-time.After(pause):
				if !b.source.Required {
					g.breaker.Paused(pause)
				}
			case <-b.ctx.Done():
			}
			g.send(attempt{batch: b, calls: calls, try: a.try + 1, first: a.first, previous: began})
		}()
	}
	return true
}

// finish gives the attempt's calls their answers, and caches those that are definite.
func (g *Group) finish(a attempt, result gate.Result[Reply]) {
	b, now := a.batch, time.Now()
	keep := !b.source.Uncached && outcome.Definite(result.Findings)
	answer := func(question any) Answer {
		answer, ok := result.Value.Each[question]
		if !ok {
			answer = result.Value.Rest
		}
		answer.Findings, answer.Received, answer.Sent = result.Findings, now, min(cmp.Or(answer.Sent, b.sent), b.sent)
		answer.Took = result.Took
		if keep && !answer.Private {
			g.cached.put(key{b.source.Endpoint, b.source.Client, question}, answer)
		}
		return answer
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for question := range result.Value.Each {
		answer(question)
	}
	g.retire(b, a.calls)
	for _, c := range a.calls {
		c.answer = answer(c.question)
		close(c.done)
	}
	if b.unfinished -= len(a.calls); b.unfinished > 0 {
		return
	}
	b.cancel()
	delete(g.detached, b)
	if b.source.Size > 1 {
		if g.out[b.key]--; g.out[b.key] == 0 {
			delete(g.out, b.key)
		}
	}
}
