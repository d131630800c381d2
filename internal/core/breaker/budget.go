package breaker

import "time"

// shortestTimeout is the least time that the budget gives a request.
const shortestTimeout = 250 * time.Millisecond

// budget limits the time that a run loses to slow answers, failed requests and the
// pauses between tries. Losses that overlap count once.
type budget struct {
	ordinary time.Duration // an answer that takes longer is slow
	total    time.Duration // what may be lost
	window   time.Duration // in any period of this length

	losses []period // disjoint, oldest first
	// credit grows by half the time that each ordinary answer takes. Small losses are taken from it and
	// not recorded. So the occasional slow answer of a healthy API never uses up the budget.
	credit  time.Duration
	slowest time.Duration // of the ordinary answers
}

type period struct{ from, to time.Time }

// newBudget returns 20 s in any four minutes for a time-out of 10 s, and more for a longer one.
func newBudget(timeout time.Duration) budget {
	timeout = min(timeout, 24*time.Hour) // against overflow
	ordinary := max(timeout/10, time.Second)
	return budget{ordinary: ordinary, total: max(2*timeout, 5*time.Second), window: 240 * ordinary}
}

// earn records an ordinary answer. The credit is capped, so that it never covers a whole time-out.
func (b *budget) earn(took time.Duration) {
	b.credit, b.slowest = min(b.credit+took/2, b.total/4), max(b.slowest, took)
}

// lose records that the time d up to now was lost, and reports whether the credit paid for it.
func (b *budget) lose(now time.Time, d time.Duration) (paid bool) {
	if d <= b.credit {
		b.credit -= d
		return true
	}
	for len(b.losses) > 0 && now.Sub(b.losses[0].to) >= b.window {
		b.losses = b.losses[1:]
	}
	loss := period{now.Add(-d), now}
	for n := len(b.losses); n > 0 && !b.losses[n-1].to.Before(loss.from); n-- {
		if from := b.losses[n-1].from; from.Before(loss.from) {
			loss.from = from
		}
		b.losses = b.losses[:n-1]
	}
	b.losses = append(b.losses, loss)
	return false
}

// lostSince returns the time lost after start, within the window that ends now.
func (b *budget) lostSince(now, start time.Time) (lost time.Duration) {
	if oldest := now.Add(-b.window); start.Before(oldest) {
		start = oldest
	}
	for _, loss := range b.losses {
		lost += max(min(loss.to.Sub(loss.from), loss.to.Sub(start)), 0)
	}
	return lost
}

// left returns how much more time may be lost. The last eighth is a reserve, so that an endpoint which
// is first asked late in the run still has time to answer.
func (b *budget) left(lost time.Duration) time.Duration { return b.total - b.total/8 - lost }

// timeout returns the time-out for a request, which is at most want. If the budget is spent, that is as
// long as an ordinary answer needs. openFor is the age of the oldest open request, whose time may turn
// out to be lost too.
func (b *budget) timeout(want, lost, openFor time.Duration) time.Duration {
	least := b.ordinary
	if lost >= b.total {
		least = min(max(2*b.slowest, shortestTimeout), b.ordinary)
	}
	if openFor > b.ordinary {
		lost = max(lost, openFor)
	}
	if lost == 0 {
		return want
	}
	extra := max(want-b.total, 0) // a listing may have a time-out that exceeds the budget
	return min(want, max(b.left(lost)+extra, least))
}
