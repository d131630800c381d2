package flight

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/limiter"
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

// send makes the request, and then either retries it or finishes its calls.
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
	var timer *breaker.Timer // nil if the request does not count against the budget
	if !b.source.Optional && !b.source.Required {
		timer = g.breaker.NewTimer()
	}
	limiter.Do(b.ctx, g.limiter, limiter.Request[Reply]{
		Admit:   func() error { return g.admit(b.source, nil) }, // the endpoint may have failed meanwhile
		Timeout: cmp.Or(b.source.Timeout, g.timeout),
		Timer:   timer,
		Call:    func(ctx context.Context) (Reply, error) { return b.source.Fetch(ctx, questions) },
		Finish: func(result limiter.Result[Reply]) {
			if !g.retry(a, questions, result, timer.Stop()) {
				g.finish(a, result)
			}
		},
	})
}

// retry tells the breaker how the attempt went, and reports whether another follows.
func (g *Group) retry(a attempt, questions []any, result limiter.Result[Reply], cost time.Duration) bool {
	b, began := a.batch, time.Now().Add(-result.Took)
	switch {
	case result.Ending == limiter.NotSent || result.Value.Relayed:
		return false
	case !outcome.Retryable(result.Findings):
		g.breaker.Answered(b.source.Endpoint, questions)
		return false
	case b.source.Optional:
		return false
	case result.Ending == limiter.Delayed && !b.source.Required: // the nested answers that it waited for are cached by now
		if a.try >= breaker.Tries {
			return false
		}
		a.try++
		go g.send(a)
		return true
	}
	if a.first.IsZero() {
		a.first, a.try = began, 1
	}
	// If the endpoint answers other requests, only some of these questions fail. Splitting the batch to
	// find them does not count as a try.
	if len(a.calls) > 1 && g.breaker.AnsweredSince(b.source.Endpoint, a.previous) {
		a.try = 1
	}
	failed, wait := g.breaker.Failed, g.breaker.Pause
	if b.source.Required {
		failed, wait = breaker.RetryRequired, breaker.Sleep
	}
	cause := outcome.Only(outcome.Unanswered, result.Findings)[0]
	pause, again := failed(breaker.Failure{
		Endpoint: b.source.Endpoint, Questions: questions, Cause: cause.Message, RetryAfter: cause.RetryAfter, Final: cause.Final,
		Try: a.try, FirstSent: a.first, Took: result.Took - result.Waited, Cost: cost, TimedOut: result.Ending == limiter.TimedOut,
	})
	if !again {
		return false
	}
	size := (len(a.calls) + 1) / 2
	if cause.RetryAfter > 0 { // the API wants fewer requests, not more
		size = len(a.calls)
	}
	go func() {
		wait(b.ctx, pause)
		for calls := range slices.Chunk(a.calls, size) {
			go g.send(attempt{batch: b, calls: calls, try: a.try + 1, first: a.first, previous: began})
		}
	}()
	return true
}

// finish gives the attempt's calls their answers, and caches those that are definite.
func (g *Group) finish(a attempt, result limiter.Result[Reply]) {
	b, now := a.batch, time.Now()
	keep := !b.source.Uncached && outcome.Definite(result.Findings)
	record := func(question any) Answer {
		answer, ok := result.Value.Each[question]
		if !ok {
			answer = result.Value.Rest
		}
		answer.Findings, answer.Received, answer.Took = result.Findings, now, result.Took
		if answer.Sent == 0 || answer.Sent > b.sent {
			answer.Sent = b.sent
		}
		if keep && !answer.Private {
			g.cached.put(cacheKey{b.source.Endpoint, b.source.Client, question}, answer)
		}
		return answer
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for question := range result.Value.Each { // some may not have been asked
		record(question)
	}
	g.stopSharing(a.calls)
	for _, c := range a.calls {
		c.answer = record(c.question)
		close(c.done)
	}
	b.unfinished -= len(a.calls)
	if b.unfinished > 0 {
		return
	}
	b.cancel()
	delete(g.detached, b)
	g.inFlight[b.key]--
	if g.inFlight[b.key] == 0 {
		delete(g.inFlight, b.key)
	}
}
