package limiter_test

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/limiter"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

func do(ctx context.Context, l *limiter.Limiter, call func(context.Context) (int, error)) limiter.Result[int] {
	done := make(chan limiter.Result[int], 1)
	go limiter.Do(ctx, l, limiter.Request[int]{
		Admit: func() error { return nil }, Timeout: time.Minute,
		Call: call, Finish: func(r limiter.Result[int]) { done <- r },
	})
	return <-done
}

func TestEndings(t *testing.T) {
	for name, tc := range map[string]struct {
		call   func(context.Context) (int, error)
		worst  outcome.Kind
		ending limiter.Ending
	}{
		"rejects": {func(context.Context) (int, error) { return 0, errors.New("no") }, outcome.Rejected, limiter.Returned},
		"panics":  {func(context.Context) (int, error) { panic("oh") }, outcome.Bug, limiter.Returned},
		"exits":   {func(context.Context) (int, error) { runtime.Goexit(); return 0, nil }, outcome.Bug, limiter.Returned},
		"is late": {func(ctx context.Context) (int, error) { <-ctx.Done(); return 0, errors.New("no") }, outcome.Unanswered, limiter.TimedOut},
	} {
		synctest.Test(t, func(t *testing.T) {
			if got := do(t.Context(), limiter.New(1, 0), tc.call); outcome.Worst(got.Findings) != tc.worst || got.Ending != tc.ending {
				t.Errorf("%s: %+v", name, got)
			}
		})
	}
}

// The clock is simulated.
func TestCapAndRate(t *testing.T) {
	for _, tc := range []struct {
		inFlight  int
		perSecond float64
		want      time.Duration
	}{{6, 0, time.Second}, {2, 0, 3 * time.Second}, {6, 1, 6 * time.Second}} {
		synctest.Test(t, func(t *testing.T) {
			l, began := limiter.New(tc.inFlight, tc.perSecond), time.Now()
			var all sync.WaitGroup
			for range 6 {
				all.Go(func() {
					do(t.Context(), l, func(context.Context) (int, error) { time.Sleep(time.Second); return 0, nil })
				})
			}
			if all.Wait(); time.Since(began) != tc.want {
				t.Errorf("%+v: six requests of a second took %s", tc, time.Since(began))
			}
		})
	}
}
