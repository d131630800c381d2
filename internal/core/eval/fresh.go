package eval

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// age tracks the oldest answer that a check has used. It is safe for concurrent use.
type age struct {
	mu     sync.Mutex
	oldest flight.Tick // zero if there was none
	took   time.Duration
}

func (a *age) note(answer flight.Answer) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if answer.Sent != 0 && (a.oldest == 0 || answer.Sent < a.oldest) {
		a.oldest, a.took = answer.Sent, answer.Took
	}
}

func (a *age) sent() flight.Tick {
	sent, _ := a.get()
	return sent
}

func (a *age) get() (sent flight.Tick, took time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.oldest, a.took
}

// confirm waits for the tasks. A kept answer may let a value pass, but only a fresh one may reject
// it, so tasks that rejected on an older one run again. The first round takes any newer answer,
// which joins a request that another resource has just sent.
func (w *walker) confirm(ctx context.Context) {
	var again []*task
	for i := range w.tasks {
		t := &w.tasks[i]
		if t.findings = t.wait(); w.top && t.rejectsOnOldAnswer() {
			again = append(again, t)
		}
	}
	for round := 0; round < 2 && len(again) > 0; round++ {
		for _, t := range again {
			t.scope.after, t.scope.age = [...]flight.Tick{t.scope.age.sent(), t.scope.subject.Began}[round], &age{}
			t.start(ctx)
		}
		again = slices.DeleteFunc(again, func(t *task) bool {
			t.findings = t.wait()
			return !t.rejectsOnOldAnswer()
		})
	}
}

func (t *task) rejectsOnOldAnswer() bool {
	sent, took := t.scope.age.get()
	if sent == 0 || !slices.ContainsFunc(t.findings, func(f outcome.Finding) bool { return f.Kind == outcome.Rejected || f.Outdated }) {
		return false
	}
	s := t.scope.session
	if sent > t.scope.subject.Began {
		s.slowAnswers.add(sent, took)
		return false
	}
	return s.Model.Applying() || !s.slowAnswers.isFresh(sent)
}

// An answer is fresh for a resource if it was asked for since that resource's plan began. By that
// rule alone, a slow listing would be repeated for every ten typos. So until the run applies a
// change, a slow answer that has rejected one value stays fresh for ten times as long as it took.
const (
	slowAnswer  = 25 * time.Millisecond
	freshFactor = 10
)

// slowAnswers is safe for concurrent use, and the zero value is empty.
type slowAnswers struct {
	mu         sync.Mutex
	freshUntil map[flight.Tick]time.Time // by when the request was sent
}

func (s *slowAnswers) add(sent flight.Tick, took time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.freshUntil[sent]; known || took < slowAnswer {
		return
	}
	if s.freshUntil == nil {
		s.freshUntil = map[flight.Tick]time.Time{}
	}
	s.freshUntil[sent] = time.Now().Add(freshFactor * took)
}

func (s *slowAnswers) isFresh(sent flight.Tick) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Now().Before(s.freshUntil[sent])
}
