package eval

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// Observer is told what checks do, each by its type and the name that it is skipped by. It is
// for tests, and must be safe for concurrent use.
type Observer struct {
	// Judged is called for each value that a check has given a verdict on.
	Judged func(check string, passed bool)
	// Requested is called for each request. One that checks share counts for the first.
	Requested func(check string)
}

type observerKey struct{}

// Observe returns a context in which checks report to o.
func Observe(ctx context.Context, o *Observer) context.Context {
	return context.WithValue(ctx, observerKey{}, o)
}

func (sc scope) observe(ctx context.Context, tell func(o *Observer, check string)) {
	if o, ok := ctx.Value(observerKey{}).(*Observer); ok {
		tell(o, sc.subject.Type+"."+sc.check)
	}
}

// noteOwnRequest counts a call of an author's function, unless that only used other answers.
func (c *caller) noteOwnRequest(ctx context.Context) {
	if c.age.sent() == 0 && !c.relayed.Load() {
		c.observe(ctx, func(o *Observer, check string) { o.Requested(check) })
	}
}

func (sc scope) noteVerdict(ctx context.Context, worst outcome.Kind) {
	if !worst.Undecided() && worst != outcome.Bug {
		sc.observe(ctx, func(o *Observer, check string) { o.Judged(check, worst != outcome.Rejected) })
	}
}
