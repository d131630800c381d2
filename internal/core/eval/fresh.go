package eval

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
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

// confirm waits for the tasks. A kept answer may let a value pass, but only a fresh one may reject it.
// An answer is fresh if it was asked for after the resource's request began. So tasks that rejected on
// an older one run again, at most twice.
func (w *walker) confirm(ctx context.Context) {
	var again []*task
	for i := range w.tasks {
		t := &w.tasks[i]
		t.findings = t.wait()
		if w.top && t.rejectsOnOldAnswer() {
			again = append(again, t)
		}
	}
	// First take any newer answer, such as that of a request which another resource has just sent. It may
	// let the value pass. If not, the resources that have waited for it share the next request.
	again = runAgain(ctx, again, func(t *task) flight.Tick { return t.scope.age.sent() })
	runAgain(ctx, again, func(t *task) flight.Tick { return t.scope.subject.Began })
}

// runAgain runs each task with answers that were asked for after a tick. It returns the tasks that still
// reject on an old answer.
func runAgain(ctx context.Context, tasks []*task, after func(*task) flight.Tick) []*task {
	for _, t := range tasks {
		t.scope.after = after(t)
		t.scope.age = &age{}
		t.start(ctx)
	}
	return slices.DeleteFunc(tasks, func(t *task) bool {
		t.findings = t.wait()
		return !t.rejectsOnOldAnswer()
	})
}

func (t *task) rejectsOnOldAnswer() bool {
	s := t.scope.shared
	sent, took := t.scope.age.get()
	rejects := outcome.Only(outcome.Rejected, t.findings) != nil
	switch {
	case sent == 0:
		return false
	case sent > t.scope.subject.Began:
		if rejects {
			s.slowAnswers.add(sent, took)
		}
		return false
	case slices.ContainsFunc(t.findings, func(f outcome.Finding) bool { return f.Outdated }):
		return true
	}
	cannotFailTheRun := s.failed.Load() || s.Settings.Mode == settings.Warn
	mayReject := cannotFailTheRun && !s.Model.ApplyHasBegun() && s.slowAnswers.isFresh(sent)
	return rejects && !mayReject
}

// A slow listing would be repeated for every ten typos, which makes 200 of them 40 times as slow. So in a
// plan that has failed already, or cannot fail, a slow answer that has rejected one value may reject
// others, for ten times as long as it took.
const (
	slowAnswer  = 25 * time.Millisecond
	freshFactor = 10
)

// NoteFailed records that a resource has had an error.
func (s *Shared) NoteFailed() { s.failed.Store(true) }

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
