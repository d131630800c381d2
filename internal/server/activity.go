package server

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/command"
)

// quiet is how long Terraform must have sent nothing to be done with all that it can plan.
const quiet = 250 * time.Millisecond

// activity tracks the requests about resources, so that one can wait for the others. The
// protocol never says that the last has come.
type activity struct {
	mu      sync.Mutex
	open    int
	last    time.Time
	waiting []*Call // oldest first; a call is there once for each of its checks that waits
}

// begin records a request. Call end when it is answered.
func (a *activity) begin() (end func()) {
	a.add(1)
	return func() { a.add(-1) }
}

func (a *activity) add(n int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.open, a.last = a.open+n, time.Now()
}

// settle is the eval.Subject's Settle. It waits for limit at most.
func (a *activity) settle(ctx context.Context, call *Call, limit time.Duration, done, mayGiveUp func() bool) bool {
	a.mu.Lock()
	a.waiting = append(a.waiting, call)
	a.mu.Unlock()
	defer func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		i := slices.Index(a.waiting, call)
		a.waiting = slices.Delete(a.waiting, i, i+1)
	}()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for poll := time.Tick(quiet / 25); !done(); {
		a.mu.Lock()
		calls := map[*Call]bool{}
		for _, c := range a.waiting {
			calls[c] = true
		}
		allWait, oldest, idle := len(calls) >= a.open, a.waiting[0] == call, time.Since(a.last)
		a.mu.Unlock()
		switch {
		case allWait && len(calls) >= command.Parallelism() && mayGiveUp != nil && mayGiveUp():
			if oldest { // Terraform has no place left for the resource that is waited for
				return false
			}
		case allWait && idle >= quiet:
			return true
		}
		select {
		case <-poll:
		case <-ctx.Done():
			return true
		}
	}
	return true
}
