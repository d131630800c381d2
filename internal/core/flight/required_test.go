package flight_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/limiter"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

var errBusy = outcome.Unavailable(errors.New("503"))

func newGroup() *flight.Group {
	return flight.NewGroup(settings.Settings{MaxInFlight: 16, Timeout: 10 * time.Second})
}

// required returns a Required source that finds everything, unless request fails.
func required(request func(context.Context) error) flight.Source {
	return flight.Source{Size: 1, Required: true, Fetch: func(ctx context.Context, _ []any) (flight.Reply, error) {
		err := request(ctx)
		return flight.Reply{Rest: flight.Answer{Found: err == nil}}, err
	}}
}

func hang(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func fail(err error) func(context.Context) error { return func(context.Context) error { return err } }

func ban(d time.Duration) func(context.Context) error {
	return fail(outcome.RetryAfter(errors.New("429"), d))
}

func found(ctx context.Context, g *flight.Group, source flight.Source, question any) bool {
	return g.Ask(ctx, source, question).Wait(ctx).Found
}

func TestARequiredRequestIsRetried(t *testing.T) {
	for name, tc := range map[string]struct {
		fault           func(context.Context) error
		failures, tries int
		took            time.Duration
	}{
		"two time-outs":           {hang, 2, 3, 20300 * time.Millisecond},
		"only time-outs":          {hang, 99, 3, 30300 * time.Millisecond},
		"two 503s":                {fail(errBusy), 2, 3, 300 * time.Millisecond},
		"only 503s":               {fail(errBusy), 99, 5, 1500 * time.Millisecond},
		"two dropped connections": {fail(syscall.ECONNRESET), 2, 3, 300 * time.Millisecond},
		"two bans of a minute":    {ban(time.Minute), 2, 3, 2 * time.Minute},
		"a ban of an hour":        {ban(time.Hour), 99, 3, 2 * time.Minute},
		"a denial":                {fail(outcome.Deny(errors.New("403"))), 99, 1, 0},
		"an objection":            {fail(errors.New("locked")), 99, 1, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			var tries atomic.Int32
			start := time.Now()
			got := found(t.Context(), newGroup(), required(func(ctx context.Context) error {
				if int(tries.Add(1)) <= tc.failures {
					return tc.fault(ctx)
				}
				return nil
			}), "q")
			if took := time.Since(start); got != (tc.failures < tc.tries) || int(tries.Load()) != tc.tries || took != tc.took {
				t.Errorf("%s: found is %v after %d tries in %v, want %d tries in %v", name, got, tries.Load(), took, tc.tries, tc.took)
			}
		})
	}
}

func TestARequiredRequestIsSentWhenOthersAreNot(t *testing.T) {
	for name, fault := range map[string]func(context.Context) error{"time-outs": hang, "failures": fail(errBusy)} {
		synctest.Test(t, func(t *testing.T) {
			g, broken := newGroup(), required(fault)
			broken.Required = false
			for i := range 10 {
				found(t.Context(), g, broken, i)
			}
			slow := required(func(context.Context) error { time.Sleep(9 * time.Second); return nil })
			ordinary := slow
			ordinary.Required = false
			if found(t.Context(), g, ordinary, 0) {
				t.Fatalf("%s: the breaker still lets an ordinary request through", name)
			}
			outer := required(func(ctx context.Context) error { return outcome.Err(g.Ask(ctx, ordinary, 0).Wait(ctx).Findings) })
			outer.Endpoint = breaker.Endpoint{ID: "outer"}
			if !found(t.Context(), g, outer, 0) {
				t.Errorf("%s: the look-up of a required request got no answer", name)
			}
			if !found(t.Context(), g, slow, 1) {
				t.Errorf("%s: a required request got no answer", name)
			}
		})
	}
}

func TestARequiredRequestOutlastsItsLookUp(t *testing.T) {
	for name, tc := range map[string]struct {
		fault    func(context.Context) error
		failures int32
		found    bool
		within   time.Duration
	}{
		"a ban that is longer than the time-out": {ban(time.Minute), 1, true, 61 * time.Second},
		"only time-outs":                         {hang, 99, false, 92 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			var tries atomic.Int32
			g, start := newGroup(), time.Now()
			lookUp := required(func(ctx context.Context) error {
				if tries.Add(1) <= tc.failures {
					return tc.fault(ctx)
				}
				return nil
			})
			lookUp.Required, lookUp.Endpoint = false, breaker.Endpoint{ID: "look-up"}
			got := found(t.Context(), g, required(func(ctx context.Context) error {
				ticket := g.Ask(ctx, lookUp, "q")
				ctx, resume := limiter.Yield(ctx)
				defer resume()
				return outcome.Err(ticket.Wait(ctx).Findings)
			}), "q")
			if took := time.Since(start); got != tc.found || took > tc.within {
				t.Errorf("%s: found is %v after %v", name, got, took)
			}
		})
	}
}

func TestRequiredFailuresStopNoOtherRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, ordinary := newGroup(), required(fail(nil))
		ordinary.Required = false
		for i := range 6 {
			found(t.Context(), g, required(hang), i)
		}
		if !found(t.Context(), g, ordinary, 0) {
			t.Error("an ordinary request got no answer")
		}
	})
}

func TestARequiredRequestTakesNoOtherAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		var requests []string
		g := newGroup()
		ask := func(required bool, question string) flight.Ticket {
			return g.Ask(t.Context(), flight.Source{Size: 10, Required: required, Fetch: func(_ context.Context, questions []any) (flight.Reply, error) {
				time.Sleep(time.Second)
				mu.Lock()
				defer mu.Unlock()
				requests = append(requests, fmt.Sprint(required, questions))
				return flight.Reply{}, nil
			}}, question)
		}
		tickets := []flight.Ticket{ask(false, "a"), ask(true, "a"), ask(true, "b"), ask(false, "c")}
		time.Sleep(time.Second / 2)
		for _, ticket := range append(tickets, ask(true, "b")) { // "b" is on its way
			ticket.Wait(t.Context())
		}
		ask(true, "c").Wait(t.Context()) // "c" is kept
		slices.Sort(requests)
		if want := []string{"false [a c]", "true [a b]", "true [b]", "true [c]"}; !slices.Equal(requests, want) {
			t.Errorf("the requests are %q, want %q", requests, want)
		}
	})
}

func TestARequiredRequestEndsWithItsContext(t *testing.T) {
	for name, fault := range map[string]func(context.Context) error{"in a request": hang, "in a pause": ban(time.Minute)} {
		synctest.Test(t, func(t *testing.T) {
			var tries atomic.Int32
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(time.Second, cancel)
			start := time.Now()
			answer := newGroup().Ask(ctx, required(func(ctx context.Context) error { tries.Add(1); return fault(ctx) }), "q").Wait(ctx)
			took := time.Since(start)
			time.Sleep(time.Hour)
			if outcome.Worst(answer.Findings) != outcome.Unanswered || took != time.Second || tries.Load() != 1 {
				t.Errorf("%s: %+v after %v and %d tries", name, answer.Findings, took, tries.Load())
			}
		})
	}
}
