package breaker

import (
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// target is a question, or with a nil question a part or a whole endpoint.
type target struct {
	Endpoint
	question any
}

// failure is the state of a target that has failed since its last answer.
type failure struct {
	strikes   map[any]bool // the distinct questions or parts that failed in a row
	disabled  bool
	nextProbe time.Time
	probing   bool
	slow      bool // the last request timed out, or took longer than an ordinary answer
	cause     words.Text
}

// giveUp disables the failed questions, and their endpoint once limit of them have failed in a row.
func (b *Breaker) giveUp(f Failure, limit int) {
	for _, question := range f.Questions {
		b.strike(target{f.Endpoint, question}, question, 1, f)
	}
	if b.answeredSince(f.Endpoint, f.FirstSent) { // the fault lies with these questions
		return
	}
	b.strike(target{Endpoint: f.Endpoint}, f.Questions[0], limit, f)
	if f.Endpoint.Part != nil {
		b.strike(target{Endpoint: Endpoint{ID: f.Endpoint.ID}}, f.Endpoint.Part, Tries, f)
	}
}

func (b *Breaker) strike(t target, by any, limit int, cause Failure) {
	f := b.failing[t]
	if f == nil {
		f = &failure{strikes: map[any]bool{}}
		b.failing[t] = f
	}
	f.strikes[by] = true
	f.disabled, f.cause = f.disabled || len(f.strikes) >= limit, cause.Cause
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
	// A brief probe gets only the time of an ordinary answer. It is not charged to the budget,
	// or one dead endpoint would in the end leave nothing for the others.
	brief bool
}

// startProbe allows a slow target a whole time-out only while the budget is untouched.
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
