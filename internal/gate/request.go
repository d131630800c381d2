package gate

import (
	"context"
	"errors"
	"sync"
	"time"
)

// request is the context of a call in progress. While the call waits for a
// nested one it holds no slot and its clock stands still, so nested look-ups
// cannot deadlock on the cap, and their queueing is not its time-out.
type request struct {
	context.Context
	gate   *Gate
	cancel context.CancelCauseFunc

	mu       sync.Mutex // guards the rest
	timer    *time.Timer
	deadline time.Time
	parked   int // goroutines of the call that are waiting
	parkedAt time.Time
	holding  bool // it has a slot
	ended    bool
}

type requestKey struct{}

func (r *request) start(ctx context.Context, patience time.Duration, expired func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Context, r.cancel = context.WithCancelCause(ctx)
	r.deadline = time.Now().Add(patience)
	r.timer = time.AfterFunc(patience, func() {
		r.cancel(context.DeadlineExceeded)
		expired()
	})
}

// end stops the clock. It returns the time that was left, and whether this is
// the first call.
func (r *request) end() (left time.Duration, first bool) {
	if deadline, _ := r.Deadline(); !errors.Is(r.Err(), context.DeadlineExceeded) {
		left = time.Until(deadline)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	first, r.ended = !r.ended, true
	r.timer.Stop()
	r.cancel(nil)
	return left, first
}

// leave gives up the slot for good.
func (r *request) leave() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.release()
}

func (r *request) release() {
	if r.holding {
		r.holding = false
		<-r.gate.slots
	}
}

func (r *request) Deadline() (time.Time, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.parked > 0 {
		return r.deadline.Add(time.Since(r.parkedAt)), true
	}
	return r.deadline, true
}

func (r *request) Err() error {
	if r.Context.Err() == nil {
		return nil
	}
	return context.Cause(r.Context)
}

func (r *request) Value(key any) any {
	if key == (requestKey{}) {
		return r
	}
	return r.Context.Value(key)
}

// Park tells the request that ctx belongs to, if any, that it is about to wait
// for other requests. Call resume when the wait is over.
func Park(ctx context.Context) (resume func()) {
	r, ok := ctx.Value(requestKey{}).(*request)
	if !ok {
		return func() {}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.parked++; r.parked == 1 {
		r.parkedAt = time.Now()
		r.timer.Stop()
		r.release()
	}
	return r.resume
}

func (r *request) resume() {
	// The call may go on to make a request of its own, so it needs a slot.
	got := r.gate.acquire(r)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.parked--; r.parked > 0 || r.ended {
		if got {
			<-r.gate.slots
		}
		return
	}
	r.holding = got
	r.deadline = r.deadline.Add(time.Since(r.parkedAt))
	r.timer.Reset(time.Until(r.deadline))
}
