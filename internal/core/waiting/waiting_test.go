package waiting_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/waiting"
)

// server is the list and the activity of one run. Its tests run on a simulated clock.
type server struct {
	list     waiting.List[string]
	activity waiting.Activity
}

// until returns a question that is open until settled is set, and reports its name if it never is.
func until(name string, settled *atomic.Bool) waiting.Look[string] {
	return func(_ context.Context, last bool) ([]string, bool) {
		switch {
		case settled.Load():
			return nil, false
		case last:
			return []string{name}, false
		}
		return nil, true
	}
}

// ask is a request with a question. It returns what it reports, and how long it took.
func (s *server) ask(ctx context.Context, q waiting.Look[string]) (report []string, took time.Duration) {
	start := time.Now()
	defer s.activity.Begin()()
	if s.list.Add(q) {
		report = s.list.Wait(ctx, &s.activity, func() {})
	}
	return report, time.Since(start)
}

// request sends one that begins after a delay, and calls then just before it ends.
func (s *server) request(delay, length time.Duration, then func()) {
	time.AfterFunc(delay, func() {
		defer s.activity.Begin()()
		time.Sleep(length)
		then()
	})
}

func TestWaitEnds(t *testing.T) {
	const idle = waiting.IdleTime
	for name, c := range map[string]struct {
		delay, length time.Duration
		settles       bool
		took          time.Duration
		report        []string
	}{
		"as soon as it is settled":          {idle - time.Millisecond, time.Second, true, idle + 999*time.Millisecond, nil},
		"not while a request is open":       {time.Second, time.Hour, true, time.Hour + time.Second, nil},
		"an idle time after the last":       {time.Second, time.Minute, false, time.Second + time.Minute + idle, []string{"a"}},
		"before a request that is too late": {idle + time.Millisecond, 0, true, idle, []string{"a"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var s server
				var settled atomic.Bool
				s.request(c.delay, c.length, func() { settled.Store(c.settles) })
				if report, took := s.ask(t.Context(), until("a", &settled)); took != c.took || !slices.Equal(report, c.report) {
					t.Errorf("got %q after %v, want %q after %v", report, took, c.report, c.took)
				}
			})
		})
	}
}

func TestOneRequestWaitsForAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s server
		var first, never atomic.Bool
		time.AfterFunc(time.Second, func() {
			if report, took := s.ask(t.Context(), until("second", &never)); report != nil || took != 0 {
				t.Errorf("the second request reported %q after %v", report, took)
			}
		})
		s.request(2*time.Second, 0, func() { first.Store(true) })
		if report, _ := s.ask(t.Context(), until("first", &first)); !slices.Equal(report, []string{"second"}) {
			t.Errorf("the waiter reported %q", report)
		}
		if report, _ := s.ask(t.Context(), until("third", &never)); !slices.Equal(report, []string{"third"}) {
			t.Errorf("the next waiter reported %q", report)
		}
	})
}

func TestARequestDuringTheLastLooksResumesTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s server
		var settled atomic.Bool
		slow := func(_ context.Context, last bool) ([]string, bool) {
			if last {
				time.Sleep(time.Second)
			}
			return nil, !last
		}
		time.AfterFunc(time.Second, func() { s.list.Add(until("second", &settled)) })
		s.request(waiting.IdleTime+time.Millisecond, time.Minute, func() { settled.Store(true) })
		if report, _ := s.ask(t.Context(), slow); report != nil {
			t.Errorf("reported %q while a request was open", report)
		}
	})
}

func TestAnInterruptedWaitReportsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s server
		var never atomic.Bool
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if report, took := s.ask(ctx, until("a", &never)); report != nil || took != time.Second {
			t.Errorf("got %q after %v", report, took)
		}
	})
}

func TestALongListDropsWhatIsSettledBehindAnOpenQuestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const questions = 1000
		var s server
		var never atomic.Bool
		var closed, closedEarly atomic.Int32
		settled := func(context.Context, bool) ([]string, bool) {
			closed.Add(1)
			return []string{"settled"}, false
		}
		s.request(time.Second, 0, func() { s.list.Add(slices.Repeat([]waiting.Look[string]{settled}, questions)...) })
		s.request(2*time.Second, 0, func() { closedEarly.Store(closed.Load()) })
		report, _ := s.ask(t.Context(), until("open", &never))
		if closedEarly.Load() != questions || len(report) != questions+1 || !slices.Contains(report, "open") {
			t.Errorf("%d were closed early, and %d reported", closedEarly.Load(), len(report))
		}
	})
}
