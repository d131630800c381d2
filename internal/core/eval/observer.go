package eval

import (
	"context"
)

// Observer is told what checks do, each by its type and the name that it is skipped by. It is
// for tests, and must be safe for concurrent use.
type Observer struct {
	// Accepted is called for each value that a check has passed, with or without a warning.
	Accepted func(check string)
	// Requested is called for each request. One that checks share counts for the first.
	Requested func(check string)
	// Unanswered, if set, is called for each value that has got no answer, with or without a warning.
	Unanswered func(check string)
}

type observerKey struct{}

// Observe returns a context in which checks report to o.
func Observe(ctx context.Context, o *Observer) context.Context {
	return context.WithValue(ctx, observerKey{}, o)
}

// ObserverOf returns the observer of ctx, or nil.
func ObserverOf(ctx context.Context) *Observer {
	o, _ := ctx.Value(observerKey{}).(*Observer)
	return o
}

// noteOwnRequest counts a call of an author's function, unless that only used other answers.
func (c *caller) noteOwnRequest(ctx context.Context) {
	if o := ObserverOf(ctx); o != nil && c.age.sent() == 0 && !c.relayed.Load() {
		o.Requested(c.subject.Type + "." + c.check)
	}
}
