package run

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// callerOf returns the check that ctx was given to. Outside any check, as in a
// unit test, it returns a caller with a session of its own.
func callerOf(ctx context.Context, meta any) *caller {
	if c, ok := ctx.Value(callerKey{}).(*caller); ok {
		return c
	}
	s, _ := settings.Resolve(settings.Settings{}) // a plan reports what is wrong
	return &caller{scope: scope{session: NewSession(s), subject: &Subject{Meta: meta}}}
}

// Direct is the check.Runner of checks that an author's code calls itself.
func Direct(ctx context.Context, c *check.Check, v *value.Value, meta any) error {
	outer := callerOf(ctx, meta)
	sc, subject := outer.scope, *outer.subject
	subject.Meta = meta
	sc.subject, sc.client = &subject, clientOf(meta)
	for part := range c.All() {
		if part.Names != nil || part.Uncached {
			outer.private.Store(true)
		}
	}
	// If the value was only passed on, its place and siblings are known.
	if at := outer.at; at != nil && at.Shape.Kind.Scalar() && at.Raw == v.Raw {
		v = at
	}
	defer gate.Park(ctx)()
	findings := sc.evaluate(ctx, c, v)
	for i, f := range findings {
		findings[i].Below = below(v, f.At)
	}
	return outcome.Err(findings)
}

// below returns the flat key from top down to v, as far as the first set.
func below(top, v *value.Value) string {
	key := ""
	for ; v != top && v.Parent != nil; v = v.Parent {
		switch {
		case v.Parent.Shape.Kind == value.Set:
			key = ""
		case key == "":
			key = v.Step()
		default:
			key = v.Step() + "." + key
		}
	}
	return key
}

// DefaultBatchSize is the most keys in one request, unless the author says.
const DefaultBatchSize = 100

// Fetcher is an author's function from keys to the values that exist.
type Fetcher[K comparable, V any] func(ctx context.Context, meta any, keys []K) (map[K]V, error)

// Lookup returns the value of one key, from a shared and cached call of fetch.
// id identifies fetch.
func Lookup[K comparable, V any](ctx context.Context, meta, id any, size int, fetch Fetcher[K, V], key K) (v V, found bool, err error) {
	outer := callerOf(ctx, meta)
	ticket := outer.session.flights.Ask(ctx, source(outer.scope, meta, id, "", size, fetch), key)
	if !ticket.Ready() {
		defer gate.Park(ctx)()
	}
	answer := ticket.Wait(ctx)
	if len(answer.Findings) > 0 {
		outer.private.Store(true) // whatever the caller makes of this must not be kept
		return v, false, outcome.Err(answer.Findings)
	}
	v, _ = answer.Value.(V)
	return v, answer.Found, nil
}

type variant struct {
	client  any
	parents string
}

// source adapts fetch, whose errors are never verdicts on the keys.
func source[K comparable, V any](sc scope, meta, id any, parents string, size int, fetch Fetcher[K, V]) flight.Source {
	if size <= 0 {
		size = DefaultBatchSize
	}
	return flight.Source{
		Endpoint: id, Variant: variant{clientOf(meta), parents}, Size: size, Uncached: sc.uncached,
		Fetch: func(ctx context.Context, questions []any) (flight.Reply, error) {
			keys := make([]K, len(questions))
			for i, q := range questions {
				keys[i], _ = q.(K)
			}
			ctx = context.WithValue(ctx, callerKey{}, &caller{scope: sc})
			values, err := fetch(Mask(ctx, sc.session.Secrets.among(questions)), meta, keys)
			if err != nil {
				return flight.Reply{}, outcome.Unavailable(fmt.Errorf("%w", err)) // one finding, even if joined
			}
			answers := make(map[any]flight.Answer, len(values))
			for key, v := range values {
				answers[key] = flight.Answer{Value: v, Found: true}
			}
			return flight.Reply{Each: answers}, nil
		},
	}
}
