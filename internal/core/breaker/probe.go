package breaker

import (
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// target is something that can be disabled. It is one question or, if question is nil, an endpoint or a
// part of one.
type target struct {
	Endpoint
	question any
}

// failure is the state of a target that has failed since its last answer.
type failure struct {
	failedBy  map[any]bool // the distinct questions or parts that failed in a row
	disabled  bool
	nextProbe time.Time
	probing   bool
	slow      bool // the last request timed out, or took longer than an ordinary answer
	cause     words.Text
}

// giveUp disables the failed questions, and their endpoint once limit of them have failed in a row.
func (b *Breaker) giveUp(f Failure, limit int) {
	for _, question := range f.Questions {
		b.countFailure(target{f.Endpoint, question}, question, 1, f)
	}
	if b.answeredSince(f.Endpoint, f.FirstSent) { // the endpoint works, and only these questions fail
		return
	}
	b.countFailure(target{Endpoint: f.Endpoint}, f.Questions[0], limit, f)
	if f.Endpoint.Part != nil {
		b.countFailure(target{Endpoint: Endpoint{ID: f.Endpoint.ID}}, f.Endpoint.Part, Tries, f)
	}
}

func (b *Breaker) countFailure(t target, by any, limit int, cause Failure) {
	f := b.failing[t]
	if f == nil {
		f = &failure{failedBy: map[any]bool{}}
		b.failing[t] = f
	}
	f.failedBy[by] = true
	f.disabled, f.cause = f.disabled || len(f.failedBy) >= limit, cause.Cause
	b.scheduleProbe(f, cause.TimedOut || cause.Took > b.budget.ordinary, cause.RetryAfter)
}

func (b *Breaker) scheduleProbe(f *failure, slow bool, retryAfter time.Duration) {
	pause := probePause
	if slow {
		pause = b.slowPause()
	}
	f.slow, f.nextProbe = slow, time.Now().Add(max(pause, retryAfter))
}

// slowPause is how long a target is not asked after it has been too slow.
func (b *Breaker) slowPause() time.Duration { return max(3*min(b.timeout, time.Hour), probePause) }

// Probe allows one request to a disabled target.
type Probe struct {
	failure *failure
	// A brief probe gets only the time of an ordinary answer. It does not count against the budget.
	// Otherwise one dead endpoint would use up the budget of the others.
	brief bool
}

// startProbe starts a probe. For a slow target the probe is brief, unless the run has lost no time yet.
func (b *Breaker) startProbe(f *failure) *Probe {
	f.probing = true
	return &Probe{failure: f, brief: f.slow && b.lost(time.Now()) > 0}
}

// EndProbe schedules the next probe, which matters only if this one was not answered.
func (b *Breaker) EndProbe(p *Probe, took time.Duration, timedOut bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	slow := timedOut || took > b.budget.ordinary
	if slow && !p.brief {
		b.budget.lose(time.Now(), took)
	}
	p.failure.probing = false
	b.scheduleProbe(p.failure, slow, 0)
}
