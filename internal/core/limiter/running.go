package limiter

import (
	"context"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
)

// running is a call in progress. While it waits for a nested request it releases its slot, so nested
// look-ups cannot deadlock when all slots are taken. Its deadline never moves. If the deadline passes
// during such a wait, the call ends when the wait does.
type running struct {
	limiter   *Limiter
	slotTimer *breaker.Timer
	parent    context.Context
	began     time.Time
	deadline  time.Time
	expire    func() // ends the request at its deadline

	mu        sync.Mutex // guards the rest
	cancel    context.CancelFunc
	timer     *time.Timer
	waiting   int // goroutines of the call that are waiting
	waitStart time.Time
	waited    time.Duration
	holding   bool // it has a slot
	ended     bool
}

type runningKey struct{}

// start returns the call's context.
func (r *running) start(ctx context.Context, timeout time.Duration, expire func()) context.Context {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.parent, r.began, r.expire = ctx, time.Now(), expire
	r.deadline = r.began.Add(timeout)
	ctx, r.cancel = context.WithDeadline(ctx, r.deadline)
	r.timer = time.AfterFunc(timeout, func() {
		<-ctx.Done() // so that the call sees DeadlineExceeded, not Canceled
		r.expireUnlessWaiting()
	})
	return context.WithValue(ctx, runningKey{}, r)
}

func (r *running) late() bool { return !time.Now().Before(r.deadline) }

func (r *running) expireUnlessWaiting() {
	r.mu.Lock()
	waiting := r.waiting > 0
	r.mu.Unlock()
	if !waiting {
		r.expire()
	}
}

// end says how the call ended, and how long it waited. first is true only for the first call of end.
func (r *running) end() (ending Ending, waited time.Duration, first bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	first, r.ended = !r.ended, true
	r.timer.Stop()
	r.cancel()
	switch {
	case !r.late():
		return Returned, r.waited, first
	case r.waited > r.deadline.Sub(r.began)/2:
		return Delayed, r.waited, first
	}
	return TimedOut, r.waited, first
}

// leave releases the slot of a call that has ended.
func (r *running) leave() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.release()
}

// hold notes that the call has got a slot.
func (r *running) hold() {
	r.holding = true
	r.slotTimer.Start()
}

// release frees the slot, if the call has one. r.mu must be held.
func (r *running) release() {
	if r.holding {
		r.holding = false
		r.slotTimer.Stop()
		<-r.limiter.slots
	}
}

// Yield releases the slot of the request that ctx belongs to, if any, so that it can wait for other
// requests. Wait with waitCtx, and then call resume. waitCtx ends when ctx is cancelled, but not at the
// request's own deadline.
func Yield(ctx context.Context) (waitCtx context.Context, resume func()) {
	r, ok := ctx.Value(runningKey{}).(*running)
	if !ok {
		return ctx, func() {}
	}
	waitCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	unlinkParent := context.AfterFunc(r.parent, cancel)
	unlink := context.AfterFunc(ctx, func() {
		if !r.late() {
			cancel()
		}
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended {
		cancel()
	}
	r.waiting++
	if r.waiting == 1 {
		r.waitStart = time.Now()
		r.release()
	}
	return waitCtx, func() {
		unlink()
		unlinkParent()
		cancel()
		r.resume()
	}
}

// resume ends one wait.
func (r *running) resume() {
	// The call may go on to make a request of its own, so it needs a slot.
	got := !r.late() && r.limiter.acquire(r.parent)
	r.mu.Lock()
	r.waiting--
	if r.waiting == 0 {
		r.waited += time.Since(r.waitStart)
	}
	switch {
	case got && r.waiting == 0 && !r.ended:
		r.hold()
	case got:
		<-r.limiter.slots
	}
	r.mu.Unlock()
	if r.late() {
		r.expireUnlessWaiting()
	}
}
