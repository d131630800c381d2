package eval

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/limiter"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// callerOf returns the check that ctx was given to. Outside any check, as in a
// unit test, it returns a caller that shares nothing.
func callerOf(ctx context.Context, meta any) *caller {
	if c, ok := ctx.Value(callerKey{}).(*caller); ok {
		return c
	}
	s, _ := settings.Resolve(settings.Settings{}) // a plan reports what is wrong
	return &caller{scope: scope{shared: NewShared(s, model.New()), subject: &Subject{Meta: meta}, age: &age{}}}
}

// Direct is the check.Runner of checks that an author's code calls itself.
func Direct(ctx context.Context, c *check.Check, v *value.Value, meta any) error {
	outer := callerOf(ctx, meta)
	sc, subject := outer.scope, *outer.subject
	subject.Meta = meta
	sc.subject, sc.client, sc.direct = &subject, clientOf(meta), true
	for part := range c.All() {
		if part.Names != nil || part.Uncached {
			outer.private.Store(true)
		}
	}
	// If the value was only passed on, its place and siblings are known.
	if at := outer.at; at != nil && at.Shape.Type.Scalar() && at.Raw == v.Raw {
		v = at
	}
	ctx, resume := limiter.Yield(ctx)
	defer resume()
	findings := sc.evaluate(ctx, c, v)
	for i, f := range findings {
		if f.Kind == outcome.Pending {
			outer.pending.Store(&f)
		}
		if f.Kind == outcome.Unanswered {
			outer.relayed.Store(true)
		}
		findings[i].Below = below(v, f.At)
	}
	return outcome.Err(findings)
}

// below returns the flat key from top down to v, as far as the first set.
func below(top, v *value.Value) string {
	key := ""
	for ; v != top && v.Parent != nil; v = v.Parent {
		switch {
		case v.Parent.Shape.Type == value.Set:
			key = ""
		case key == "":
			key = v.Step()
		default:
			key = v.Step() + "." + key
		}
	}
	return key
}
