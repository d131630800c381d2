package eval

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/limiter"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// defaultBatchSize is the most keys in one request, unless the author says.
const defaultBatchSize = 100

// fetcher is an author's function from keys to the values that exist.
type fetcher[K comparable, V any] func(ctx context.Context, meta any, keys []K) (map[K]V, error)

// Lookup returns the value of one key, from a shared and cached call of fetch.
// id identifies fetch.
func Lookup[K comparable, V any](ctx context.Context, meta, id any, size int, fetch fetcher[K, V], key K) (v V, found bool, err error) {
	outer := callerOf(ctx, meta)
	ticket := outer.shared.flights.Ask(ctx, source(outer.scope, meta, breaker.Endpoint{ID: id}, size, fetch), key)
	if !ticket.Ready() {
		var resume func()
		ctx, resume = limiter.Yield(ctx)
		defer resume()
	}
	answer := outer.use(ticket.Wait(ctx))
	if len(answer.Findings) > 0 {
		outer.private.Store(true) // whatever the caller makes of this must not be kept
		outer.relayed.Store(true)
		return v, false, outcome.AsError(answer.Findings[0])
	}
	v, _ = answer.Value.(V)
	return v, answer.Found, nil
}

// source adapts fetch, whose errors are never verdicts on the keys.
func source[K comparable, V any](sc scope, meta any, endpoint breaker.Endpoint, size int, fetch fetcher[K, V]) flight.Source {
	if size <= 0 {
		size = defaultBatchSize
	}
	return flight.Source{
		Endpoint: endpoint, Client: clientOf(meta), Size: size, After: sc.after, Uncached: sc.uncached,
		Required: sc.subject.Required,
		Fetch: func(ctx context.Context, questions []any) (flight.Reply, error) {
			keys := make([]K, len(questions))
			for i, q := range questions {
				keys[i], _ = q.(K)
			}
			c := sc.caller(nil)
			secrets := sc.shared.Secrets.In(fmt.Sprintln(questions...) + fmt.Sprint(endpoint.Part)) // the part has the parents
			values, err := fetch(secrets.Mask(context.WithValue(ctx, callerKey{}, c)), meta, keys)
			c.noteOwnRequest(ctx)
			if err != nil {
				// It goes to every asker, whose code may quote it in any way.
				f := outcome.Of(outcome.Unavailable(fmt.Errorf("%w", err)))[0] // one finding, even if joined
				f.Message = f.Message.MapOutside(func(text string) string { return secrets.Redactor()(text, "") })
				return flight.Reply{Relayed: c.relayed.Load()}, outcome.AsError(f)
			}
			answers := make(map[any]flight.Answer, len(values))
			for key, v := range values {
				answers[key] = flight.Answer{Value: v, Found: true, Sent: c.age.sent()}
			}
			return flight.Reply{Each: answers, Rest: flight.Answer{Sent: c.age.sent()}}, nil
		},
	}
}
