package waiting

import (
	"sync"
	"time"
)

// Activity tracks Terraform's requests to one server. It is safe for concurrent use, and the zero
// value has none open.
type Activity struct {
	mu      sync.Mutex
	open    int
	last    time.Time     // when open last changed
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

// watch returns a channel that is closed when a request next begins or ends, and one that fires once
// Terraform has been idle. The second is nil while a request is open.
func (a *Activity) watch() (changed <-chan struct{}, idle <-chan time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.changed == nil {
		a.changed = make(chan struct{})
	}
	if a.open == 0 {
		idle = time.After(time.Until(a.last.Add(IdleTime)))
	}
	return a.changed, idle
}
