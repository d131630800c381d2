package breaker

import "time"

// Timer measures how much time one request or pause adds to the run. All running timers share the time
// that passes. So if one of ten requests hangs for 10 s while the other nine are answered and followed
// by more, it costs 1 s. If all ten hang, they cost 10 s together.
//
// The methods of a nil Timer do nothing.
type Timer struct {
	breaker *Breaker
	running bool
	began   time.Duration // the clock's share when it last started
	cost    time.Duration
}

// NewTimer returns a timer that is not running.
func (b *Breaker) NewTimer() *Timer { return &Timer{breaker: b} }

// Start starts or resumes the timer.
func (t *Timer) Start() {
	if t == nil {
		return
	}
	t.breaker.mu.Lock()
	defer t.breaker.mu.Unlock()
	if !t.running {
		t.running, t.began = true, t.breaker.clock.start(time.Now())
	}
}

// Stop stops the timer, and returns all the time that it has counted.
func (t *Timer) Stop() time.Duration {
	if t == nil {
		return 0
	}
	t.breaker.mu.Lock()
	defer t.breaker.mu.Unlock()
	if t.running {
		t.running = false
		t.cost += t.breaker.clock.stop(time.Now(), t.began)
	}
	return t.cost
}

// sharedClock divides the time that passes among the running timers.
type sharedClock struct {
	timers  int
	updated time.Time
	share   time.Duration // what a timer would have counted if it had always run
	counted time.Duration // by the running timers together, since each last started
}

func (c *sharedClock) advance(now time.Time) {
	if c.timers > 0 {
		each := now.Sub(c.updated) / time.Duration(c.timers)
		c.share += each
		c.counted += each * time.Duration(c.timers)
	}
	c.updated = now
}

func (c *sharedClock) start(now time.Time) (began time.Duration) {
	c.advance(now)
	c.timers++
	return c.share
}

func (c *sharedClock) stop(now time.Time, began time.Duration) (cost time.Duration) {
	c.advance(now)
	c.timers--
	c.counted -= c.share - began
	return c.share - began
}

// running returns the time that the running timers have counted.
func (c *sharedClock) running(now time.Time) time.Duration {
	c.advance(now)
	return c.counted
}
