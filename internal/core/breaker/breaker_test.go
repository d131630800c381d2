package breaker_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

const timeout = 10 * time.Second

// exhaust fails a question until no retry is left, and returns the pauses.
func exhaust(b *breaker.Breaker, e breaker.Endpoint, question any) (pauses []time.Duration) {
	f := breaker.Failure{Endpoint: e, Questions: []any{question}, Cause: words.Outside("503"), Try: 1, FirstSent: time.Now()}
	for ; ; f.Try++ {
		pause, retry := b.Failed(f)
		if !retry {
			return pauses
		}
		pauses = append(pauses, pause)
		time.Sleep(pause)
		b.Paused(pause)
	}
}

// hang lets a question time out, and returns how long that took.
func hang(b *breaker.Breaker, e breaker.Endpoint) time.Duration {
	start := time.Now()
	took, end := b.Begin(timeout, nil)
	time.Sleep(took)
	end()
	b.Failed(breaker.Failure{Endpoint: e, Questions: []any{start}, Try: 1, FirstSent: start, Took: took, TimedOut: true})
	return took
}

func refused(b *breaker.Breaker, e breaker.Endpoint, question any) bool {
	_, err := b.Admit(e, question, false)
	return err != nil
}

func TestPausesDoubleAndEndInAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := breaker.New(timeout, false)
		for i, want := range []string{"[100ms 200ms 400ms 800ms]", "[100ms 200ms 400ms 800ms]", "[]"} {
			if got := fmt.Sprint(exhaust(b, breaker.Endpoint{ID: i}, "q")); got != want {
				t.Errorf("endpoint %d: pauses %s, want %s", i, got, want)
			}
		}
		b.Answered(breaker.Endpoint{ID: "other"}, nil, 0)
		if len(exhaust(b, breaker.Endpoint{ID: 3}, "q")) != 4 {
			t.Error("an answer did not restore the retries")
		}
	})
}

func TestWhatIsDisabled(t *testing.T) {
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
				exhaust(b, tc.at(i), i)
				b.Answered(breaker.Endpoint{ID: "healthy"}, nil, 0)
			}
			if !refused(b, tc.at(0), 0) || refused(b, part(9), "new") != tc.other || refused(b, tc.at(0), "new") != tc.same {
				t.Errorf("%s: wrong refusals", name)
			}
		})
	}
}

func TestOneProbeASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, e := breaker.New(timeout, false), breaker.Endpoint{ID: "e"}
		exhaust(b, e, "q")
		try := func() *breaker.Probe { probe, _ := b.Admit(e, "q", true); return probe }
		early := try()
		time.Sleep(time.Second)
		probe, second := try(), try()
		if early != nil || probe == nil || second != nil {
			t.Fatalf("probes: %v, %v, %v", early, probe, second)
		}
		b.Answered(e, []any{"q"}, 0)
		if b.EndProbe(probe, 0, false); refused(b, e, "q") {
			t.Error("the question is still refused after an answer")
		}
	})
}

func TestTimeoutsShrinkUntilTheLossesAreOld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := breaker.New(timeout, false)
		for i, want := range []time.Duration{timeout, 7500 * time.Millisecond, time.Second, time.Second, time.Second, 250 * time.Millisecond} {
			e := breaker.Endpoint{ID: i}
			if got := hang(b, e); got != want || refused(b, e, "new") != (i > 0) {
				t.Errorf("endpoint %d hung for %v, want %v; refused: %v", i, got, want, refused(b, e, "new"))
			}
			time.Sleep(time.Second) // idle time does not count
		}
		time.Sleep(4 * time.Minute)
		if got := hang(b, breaker.Endpoint{ID: "later"}); got != timeout {
			t.Errorf("four minutes later, a request gets %v", got)
		}
	})
}

func TestOverlappingLossesCountOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, e := breaker.New(timeout, false), breaker.Endpoint{ID: "e"}
		for _, took := range []time.Duration{2 * time.Second, 2 * time.Second, 9 * time.Second} { // the last spans the others
			time.Sleep(3 * time.Second)
			b.Answered(e, nil, took)
		}
		if got := hang(b, e); got != 8500*time.Millisecond {
			t.Errorf("after a loss of 9 s, a request gets %v", got)
		}
	})
}

func TestOneLongListingLeavesTimeForOrdinaryAnswers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := breaker.New(timeout, false)
		b.Answered(breaker.Endpoint{ID: "list"}, nil, time.Minute)
		if got := hang(b, breaker.Endpoint{ID: "find"}); got != time.Second {
			t.Errorf("a request gets %v", got)
		}
	})
}
