package waiting

import (
	"context"
	"sync"
	"time"
)

// Activity tracks Terraform's requests to one server. It is safe for concurrent use, and the zero
// value has none open.
type Activity struct {
	mu      sync.Mutex
	open    int
	last    time.Time     // when open last changed
	applied int           // how many requests to apply have been answered
	changed chan struct{} // closed at the next change; nil if nobody listens
}

// Begin records a request. Call end when it is answered.
func (a *Activity) Begin() (end func()) {
	a.add(1)
	return func() { a.add(-1) }
}

func (a *Activity) add(n int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.open, a.last = a.open+n, time.Now()
	if a.changed != nil {
		close(a.changed)
		a.changed = nil
	}
}

// watch returns a channel that is closed when a request next begins or ends, and the time at which
// Terraform will have been idle for so long. That is zero while a request is open.
func (a *Activity) watch(idle time.Duration) (changed <-chan struct{}, idleAt time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.changed == nil {
		a.changed = make(chan struct{})
	}
	if a.open == 0 {
		idleAt = a.last.Add(idle)
	}
	return a.changed, idleAt
}

// alarm returns a channel that fires at a time, or never if that is zero.
func alarm(at time.Time) <-chan time.Time {
	if at.IsZero() {
		return nil
	}
	return time.After(time.Until(at))
}

// OthersAtWork reports whether any request but the caller's is open, and does not wait.
func (a *Activity) OthersAtWork() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.open > 1
}

// NoteApplied records that a request to apply is about to be answered.
func (a *Activity) NoteApplied() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.applied++
}

// Applied returns how often NoteApplied has been called.
func (a *Activity) Applied() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.applied
}

// AwaitApply waits until Applied has grown beyond seen, but for no less than pause. It returns false if
// ctx ends first, or if no request has been at work for the time idle. Any number of requests may wait
// so. The caller's own must have begun in a.
func (a *Activity) AwaitApply(ctx context.Context, seen int, pause, idle time.Duration) bool {
	a.add(-1)
	defer a.add(1)
	earliest := time.Now().Add(pause)
	for {
		changed, idleAt := a.watch(idle)
		var readyAt time.Time
		if a.Applied() > seen {
			readyAt = earliest
		}
		select {
		case <-ctx.Done():
			return false
		case <-alarm(readyAt):
			return true
		case <-alarm(idleAt):
			return false
		case <-changed:
			if !idleAt.IsZero() && !time.Now().Before(idleAt) { // another waiter has woken first
				return false
			}
		}
	}
}
