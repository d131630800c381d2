package breaker_test

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

const timeout = 10 * time.Second

// exhaust fails a question until no retry is left, and returns the pauses.
func exhaust(b *breaker.Breaker, e breaker.Endpoint, question any, retryAfter time.Duration) (pauses []time.Duration) {
	f := breaker.Failure{Endpoint: e, Questions: []any{question}, Cause: words.Outside("503"), Try: 1, FirstSent: time.Now(), RetryAfter: retryAfter}
	for ; ; f.Try++ {
		pause, retry := b.Failed(f)
		if !retry {
			return pauses
		}
		pauses = append(pauses, pause)
		b.Pause(context.Background(), pause)
	}
}

// hang lets the question "q" time out.
func hang(b *breaker.Breaker, e breaker.Endpoint) {
	start := time.Now()
	time.Sleep(timeout)
	b.Failed(breaker.Failure{Endpoint: e, Questions: []any{"q"}, Try: 1, FirstSent: start, Took: timeout, Cost: timeout, TimedOut: true})
}

func refused(b *breaker.Breaker, e breaker.Endpoint, question any) bool {
	return b.Admit(e, question) != nil
}

func TestPausesDoubleAndEndInAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := breaker.New(timeout, false)
		for i, want := range []string{"[100ms 200ms 400ms 800ms]", "[100ms 200ms 400ms 800ms]", "[]"} {
			if got := fmt.Sprint(exhaust(b, breaker.Endpoint{ID: i}, "q", 0)); got != want {
				t.Errorf("endpoint %d: pauses %s, want %s", i, got, want)
			}
		}
		b.Answered(breaker.Endpoint{ID: "other"}, nil)
		if len(exhaust(b, breaker.Endpoint{ID: 3}, "q", 0)) != 4 {
			t.Error("an answer did not restore the retries")
		}
	})
}

func TestRetryAfterIsObeyedWithinTheBudget(t *testing.T) {
	for _, tc := range []struct {
		retryAfter time.Duration
		strict     bool
		want       string
	}{
		{time.Second, false, "[1s 1s 1s 1s 1.6s 3.2s 6.4s]"},
		{8 * time.Second, false, "[8s 8s]"},
		{20 * time.Second, false, "[20s]"},
		{21 * time.Second, false, "[]"},
		{15 * time.Second, true, "[15s 15s 15s 15s 15s 15s 15s 15s]"},
		{21 * time.Second, true, "[]"},
	} {
		synctest.Test(t, func(t *testing.T) {
			if got := fmt.Sprint(exhaust(breaker.New(timeout, tc.strict), breaker.Endpoint{}, "q", tc.retryAfter)); got != tc.want {
				t.Errorf("%+v: the pauses are %s", tc, got)
			}
		})
	}
}

func TestWhatIsRefused(t *testing.T) {
	whole := breaker.Endpoint{ID: "e"}
	part := func(name int) breaker.Endpoint { return breaker.Endpoint{ID: "e", Part: name} }
	for name, tc := range map[string]struct {
		failures    int
		at          func(i int) breaker.Endpoint
		other, same bool // whether another part, and the first, are then refused
	}{
		"four questions":         {4, func(int) breaker.Endpoint { return whole }, false, false},
		"five questions":         {5, func(int) breaker.Endpoint { return whole }, true, true},
		"five in one part":       {5, func(int) breaker.Endpoint { return part(0) }, false, true},
		"one in each of 5 parts": {5, part, true, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			b := breaker.New(timeout, false)
			for i := range tc.failures {
				exhaust(b, tc.at(i), i, 0)
				b.Answered(breaker.Endpoint{ID: "healthy"}, nil)
			}
			last := tc.failures - 1
			if !refused(b, tc.at(last), last) || refused(b, part(9), "new") != tc.other || refused(b, tc.at(0), "new") != tc.same {
				t.Errorf("%s: wrong refusals", name)
			}
		})
	}
}

func TestHowLongAQuestionIsRefused(t *testing.T) {
	e := breaker.Endpoint{ID: "e"}
	for want, fail := range map[time.Duration]func(*breaker.Breaker){
		time.Second:     func(b *breaker.Breaker) { exhaust(b, e, "q", 0) },
		time.Minute:     func(b *breaker.Breaker) { exhaust(b, e, "q", time.Minute) },
		4 * time.Minute: func(b *breaker.Breaker) { hang(b, e) },
	} {
		synctest.Test(t, func(t *testing.T) {
			b := breaker.New(timeout, false)
			fail(b)
			start := time.Now()
			for refused(b, e, "q") {
				time.Sleep(time.Second / 2)
			}
			if got := time.Since(start); got != want {
				t.Errorf("it was refused for %v, want %v", got, want)
			}
			if pauses := exhaust(b, e, "q", 0); len(pauses) > 0 {
				t.Errorf("its next failure was retried: %v", pauses)
			}
		})
	}
}

func TestASpentBudgetIsRenewed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, other := breaker.New(timeout, false), breaker.Endpoint{ID: "other"}
		for period := range 2 {
			for i, want := range []bool{false, true} {
				hang(b, breaker.Endpoint{ID: i})
				if refused(b, other, "q") != want {
					t.Errorf("period %d, time-out %d: refused is not %v", period, i+1, want)
				}
			}
			time.Sleep(4*time.Minute - timeout - time.Second)
			early := refused(b, other, "q")
			time.Sleep(time.Second)
			if !early || refused(b, other, "q") {
				t.Errorf("period %d did not end four minutes after its first loss", period)
			}
		}
	})
}

func TestRunningTimersShareTheTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := breaker.New(timeout, false)
		long, short := b.NewTimer(), b.NewTimer()
		long.Start()
		for range 2 {
			time.Sleep(time.Second)
			short.Start()
			time.Sleep(4 * time.Second)
			short.Stop()
		}
		if l, s := long.Stop(), short.Stop(); l != 6*time.Second || s != 4*time.Second {
			t.Errorf("the timers counted %v and %v, want 6s and 4s", l, s)
		}
	})
}
