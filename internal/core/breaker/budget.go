package breaker

import (
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// budget limits the time that a run loses to time-outs, failures and pauses in one period. A period
// begins with its first loss.
type budget struct {
	total  time.Duration
	period time.Duration

	periodEnd time.Time // zero until there is a loss
	lost      time.Duration
	spent     bool
	cause     words.Text // of the failure that has spent it
}

// newBudget returns 20 s in four minutes for a time-out of 10 s, and more for a longer one.
func newBudget(timeout time.Duration) budget {
	timeout = min(timeout, 24*time.Hour) // against overflow
	total := max(2*timeout, 5*time.Second)
	return budget{total: total, period: 12 * total}
}

// renew forgets the losses if their period has ended.
func (b *budget) renew(now time.Time) {
	if !now.Before(b.periodEnd) {
		*b = budget{total: b.total, period: b.period}
	}
}

func (b *budget) lose(now time.Time, cost time.Duration) {
	b.renew(now)
	if b.periodEnd.IsZero() {
		b.periodEnd = now.Add(b.period)
	}
	b.lost += cost
}
