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

func (a *age) note(sent flight.Tick) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if sent != 0 && (a.oldest == 0 || sent < a.oldest) {
		a.oldest = sent
	}
}

func (a *age) sent() flight.Tick {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.oldest
}

// confirm waits for the tasks. A kept answer may let a value pass, but only one that
// was asked for since the subject's plan began may reject it, so tasks that rejected
// on an older one run again. The first round takes any newer answer, which joins a
// request that another resource has just sent; that may fail the run, and once it has
// failed, neither asking again nor waiting for that has a point.
func (w *walker) confirm(ctx context.Context) {
	var again []*task
	for i := range w.tasks {
		t := &w.tasks[i]
		if t.findings = t.wait(); w.top && t.rejectsOnOldAnswer() {
			again = append(again, t)
		}
	}
	for round := 0; round < 2 && len(again) > 0 && !w.scope.session.failed(); round++ {
		asking, done := w.scope.session.untilFailed(ctx)
		for _, t := range again {
			t.scope.after, t.scope.age = [...]flight.Tick{t.scope.age.sent(), t.scope.subject.Began}[round], &age{}
			t.start(asking)
		}
		for _, t := range again {
			findings := t.wait()
			if cutShort := asking.Err() != nil && ctx.Err() == nil && outcome.Worst(findings) == outcome.Unanswered; !cutShort {
				t.findings = findings
			}
		}
		done()
		again = slices.DeleteFunc(again, func(t *task) bool { return !t.rejectsOnOldAnswer() })
	}
}

func (t *task) rejectsOnOldAnswer() bool {
	sent := t.scope.age.sent()
	return sent != 0 && sent < t.scope.subject.Began &&
		slices.ContainsFunc(t.findings, func(f outcome.Finding) bool { return f.Kind == outcome.Rejected || f.Outdated })
}
