// Package waiting lets one request wait for the others before it reports a finding that they may
// settle, such as a taken name that a resource which is yet to be planned gives up.
//
// Terraform never tells a provider that the plan is complete. So the wait ends when Terraform has been
// idle for a while, and the finding is then reported. That is safe, because Terraform plans a resource
// only after all that it depends on. If a change has not been planned by then, the resource does not
// depend on it. An apply that needs that change to come first is then nearly always a race.
package waiting

import (
	"context"
	"slices"
	"sync"
	"time"
)

// IdleTime is how long no request must have been open for the wait to end.
const IdleTime = 3 * time.Second

// Look looks at one open question, which is a finding that later requests may settle. It says whether
// that is still open, and if not, what there is to report. If last is set, no more requests will come,
// and the question must close.
type Look[R any] func(ctx context.Context, last bool) (report []R, open bool)

// List holds the open questions of one run, oldest first. It is safe for concurrent use, and the zero
// value is empty.
type List[R any] struct {
	mu        sync.Mutex
	questions []Look[R]
	hasWaiter bool
}

// Add opens questions. If no request is waiting, it returns true, and the caller must then call Wait.
func (l *List[R]) Add(questions ...Look[R]) (mustWait bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.questions = append(l.questions, questions...)
	mustWait, l.hasWaiter = !l.hasWaiter, true
	return mustWait
}

// Wait returns once the list is empty, with all that its questions have to report. Those that are
// still open when Terraform has been idle for IdleTime are closed then, after a call of beforeLast.
// The caller's own request must have begun in a. If ctx ends, the questions are dropped.
func (l *List[R]) Wait(ctx context.Context, a *Activity, beforeLast func()) (report []R) {
	a.add(-1)
	defer a.add(1)
	changed, idleAt := a.watch(IdleTime)
	sweepAt := firstSweep
	for last := false; ; {
		if l.size() >= sweepAt && ctx.Err() == nil {
			report = append(report, l.sweep(ctx)...)
			sweepAt = max(l.size()+l.size()/2, firstSweep)
		}
		// The wait goes on while any question is open, so only the first needs a look.
		for ; ; l.dropFirst() {
			look, ok := l.first()
			if !ok {
				return report
			}
			if ctx.Err() != nil {
				continue
			}
			select {
			case <-changed: // Terraform is no longer idle
				last = false
			default:
			}
			more, open := look(ctx, last)
			if report = append(report, more...); open {
				break
			}
		}
		select {
		case <-changed:
			changed, idleAt = a.watch(IdleTime)
			last = false
		case <-ctx.Done():
		case <-alarm(idleAt):
			last = true
			beforeLast()
		}
	}
}

// firstSweep is the length at which a list is first swept. Settled questions would otherwise stay in memory
// for as long as an older one is open.
const firstSweep = 256

func (l *List[R]) size() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.questions)
}

// sweep drops all the questions that are settled, and returns what they have to report. Only the waiter
// may call it.
func (l *List[R]) sweep(ctx context.Context) (report []R) {
	l.mu.Lock()
	looked := slices.Clone(l.questions)
	l.mu.Unlock()

	var stillOpen []Look[R]
	for _, look := range looked {
		more, open := look(ctx, false)
		report = append(report, more...)
		if open {
			stillOpen = append(stillOpen, look)
		}
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	l.questions = append(stillOpen, l.questions[len(looked):]...)
	return report
}

// first returns the oldest question. If there is none, the caller is no longer the waiter.
func (l *List[R]) first() (q Look[R], ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.questions) == 0 {
		l.questions, l.hasWaiter = nil, false
		return nil, false
	}
	return l.questions[0], true
}

func (l *List[R]) dropFirst() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.questions[0], l.questions = nil, l.questions[1:]
}
