package eval

import (
	"context"
	"slices"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// age tracks the oldest answer that a check has used. It is safe for concurrent use.
type age struct {
	mu     sync.Mutex
	oldest flight.Tick // zero if there was none
}

func (a *age) note(answer flight.Answer) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if answer.Sent != 0 && (a.oldest == 0 || answer.Sent < a.oldest) {
		a.oldest = answer.Sent
	}
}

func (a *age) sent() flight.Tick {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.oldest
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
	sent := t.scope.age.sent()
	if sent == 0 || sent > t.scope.subject.Began {
		return false
	}
	return slices.ContainsFunc(t.findings, func(f outcome.Finding) bool { return f.Kind == outcome.Rejected || f.Outdated })
}
