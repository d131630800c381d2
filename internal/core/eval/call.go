package eval

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// caller travels in the context of an author's code, for the checks and
// look-ups that this code calls in turn.
type caller struct {
	scope
	at *value.Value
	// private is set when the result depends on more than the value.
	private atomic.Bool
	// relayed is set when one of those checks or look-ups got no answer.
	relayed atomic.Bool
	// pending is set when one of those checks could not judge the value yet.
	pending atomic.Pointer[outcome.Finding]
}

type callerKey struct{}

// answerKey is what an answer is kept under: the value, and for a keyed function
// its place.
type answerKey struct {
	slot string
	text any
}

func (sc scope) call(ctx context.Context, c *check.Check, v *value.Value) waitFunc {
	arg, ok := v.As(c.Type)
	if !ok {
		return ready(wrongType(c, v))
	}
	do := func(ctx context.Context) error { return c.Func.Do(ctx, v, arg, sc.subject.Meta) }
	if c.Func.Local {
		defer sc.watch.stopNow()
		return ready(panics.Isolate(context.WithoutCancel(ctx), func() []outcome.Finding { return outcome.Of(do(ctx)) })())
	}
	q := answerKey{text: flight.Digest(v.Identity())}
	if !c.Func.Keyed {
		wait := sc.ask(ctx, c.Func.ID, q, v, do)
		return func() []outcome.Finding { return wait().Findings }
	}
	// The function gets the attribute's key, so two attributes share no answers.
	q.slot = v.Slot()
	wait := sc.ask(ctx, keyedID{c.Func.ID, v.Shape.Address}, q, v, do)
	return func() []outcome.Finding {
		answer := wait()
		asker, _ := answer.Value.(string)
		return rekey(answer.Findings, asker, v)
	}
}

type keyedID struct {
	id      any
	address string
}

// rekey puts the key of v into the messages of a shared answer, in place of the key of its first asker.
func rekey(findings []outcome.Finding, asker string, v *value.Value) []outcome.Finding {
	if len(findings) == 0 || asker == "" || asker == v.FlatKey() || strings.Contains(v.Identity(), asker) {
		return findings
	}
	findings = slices.Clone(findings)
	for i := range findings {
		findings[i].Message = findings[i].Message.MapOutside(func(text string) string { return strings.ReplaceAll(text, asker, v.FlatKey()) })
	}
	return findings
}

// ask runs an author's function once for all who put the same question. The
// answer's Value is the flat key of the one who did.
func (sc scope) ask(ctx context.Context, id any, q answerKey, at *value.Value, do func(context.Context) error) func() flight.Answer {
	source := flight.Source{
		Endpoint: breaker.Endpoint{ID: id}, Client: sc.client, Size: 1, After: sc.after, Uncached: sc.uncached || sc.once,
		Required: sc.subject.Required,
		Fetch: func(ctx context.Context, _ []any) (flight.Reply, error) {
			c := sc.caller(at)
			err := do(context.WithValue(ctx, callerKey{}, c))
			c.noteOwnRequest(ctx)
			if err == nil && c.pending.Load() != nil {
				err = outcome.AsError(*c.pending.Load())
			}
			answer := flight.Answer{Value: at.FlatKey(), Private: c.private.Load(), Sent: c.age.sent()}
			return flight.Reply{Rest: answer, Relayed: c.relayed.Load()}, err
		},
	}
	ticket := sc.shared.flights.Ask(ctx, source, q)
	return func() flight.Answer {
		answer := ticket.Wait(ctx)
		// The call that was joined may have used another's state, or older answers.
		if ticket.Shared && (answer.Private || answer.Sent <= sc.after) && outcome.Worst(answer.Findings) != outcome.Unanswered {
			source.Uncached = answer.Private
			answer = sc.shared.flights.Ask(ctx, source, q).Wait(ctx)
		}
		return sc.use(answer)
	}
}

// caller returns the scope for an author's code that this check calls.
func (sc scope) caller(at *value.Value) *caller {
	sc.age, sc.watch, sc.once = &age{}, nil, false
	return &caller{scope: sc, at: at}
}

// use records the answer's age and duration for the current task.
func (sc scope) use(answer flight.Answer) flight.Answer {
	sc.watch.stop(answer.Received)
	sc.age.note(answer)
	return answer
}
