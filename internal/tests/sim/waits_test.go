package sim_test

import (
	"fmt"
	"slices"
	"time"
)

// idle is how long the host waits for a request that may settle a question.
const idle = 3 * time.Second

// slack covers the moments in which the host gathers a batch, and its short waits at the gate.
const slack = 100 * time.Millisecond

type span struct{ from, to time.Time }

// waited returns for how much longer a request was open than its work can explain.
func (r *run) waited(q *request) time.Duration {
	work := time.Duration(q.worked.Load()) + 4*r.lookup + slack
	return when(q.step != otherWork, max(q.end.Sub(q.start)-work, 0))
}

// waitedBefore reports whether a request of the same walk had waited in full by the end of q.
func (r *run) waitedBefore(q *request) bool {
	return slices.ContainsFunc(r.requests, func(p *request) bool {
		return p.applying == q.applying && !p.end.After(q.end) && p.end.Sub(p.start) >= idle
	})
}

// wrongWaits lists the waits that are too many, too long or of no use. It leaves out a walk with a
// fault, in which a pause before a retry looks like a wait.
func (r *run) wrongWaits() (found []string) {
	for _, applying := range []bool{false, true} {
		if r.hasFault(applying) {
			continue
		}
		walk := slices.DeleteFunc(slices.Clone(r.requests), func(q *request) bool { return q.applying != applying || q.step == otherWork })
		found = slices.Concat(found, r.wrongWaiters(walk), r.wrongStalls(walk))
	}
	return found
}

// wrongWaiters wants at most one plan to wait at a time, none once the apply has begun, and no request at
// the gate unless an error is at stake.
func (r *run) wrongWaiters(walk []*request) (found []string) {
	var waits []span
	var applyBegan time.Time
	for _, q := range walk {
		if q.method == "apply" && applyBegan.IsZero() {
			applyBegan = q.start
		}
	}
	for _, q := range walk {
		wait := span{q.end.Add(-r.waited(q)), q.end}
		switch {
		case r.waited(q) == 0:
		case q.method == "apply":
			if q.next.exists() && (r.mode == "warn" || r.mode == "audit" || r.onlyWarnedOf(q)) {
				found = append(found, fmt.Sprintf("r%d waits at the gate for a warning", q.node.resource))
			}
		case !applyBegan.IsZero() && q.end.After(applyBegan.Add(4*r.lookup)):
			found = append(found, fmt.Sprintf("the plan of r%d waits during the apply", q.node.resource))
		case slices.ContainsFunc(waits, func(other span) bool { return other.from.Before(wait.to) && wait.from.Before(other.to) }):
			found = append(found, fmt.Sprintf("two requests wait: r%d is one", q.node.resource))
		default:
			waits = append(waits, wait)
		}
	}
	return found
}

// onlyWarnedOf reports whether a write has passed the gate with a taken name, which only warns, and has
// nothing else that could be in doubt.
func (r *run) onlyWarnedOf(q *request) bool {
	plain := q.next.Port == 0 && q.next.Peer == "" && q.next.Size == 0
	return plain && slices.Contains(r.warn, "taken") && q.says("already exists")
}

// wrongStalls looks at the times in which requests are open, none comes or goes, and nothing is at work.
// None may last longer than idle. Plans may stall in full once, or twice to avoid an error, and the gate once.
func (r *run) wrongStalls(walk []*request) (found []string) {
	busy := slices.Clone(r.api.busy)
	for _, q := range walk {
		busy = append(busy, span{q.start, q.start}, span{q.end, q.end})
	}
	slices.SortFunc(busy, func(a, b span) int { return a.from.Compare(b.from) })
	full, from := map[bool]int{}, r.began // by whether it is at the gate
	for _, next := range busy {
		stall := next.from.Sub(from)
		if i := slices.IndexFunc(when(stall > idle-time.Second/2, walk), func(q *request) bool { return !q.start.After(from) && q.end.After(from) }); i >= 0 {
			full[walk[i].method == "apply"]++
			if stall > idle+slack {
				found = append(found, fmt.Sprintf("r%d waits for %v while nothing happens", walk[i].node.resource, stall))
			}
		}
		if next.to.After(from) {
			from = next.to
		}
	}
	if r.delays() > 0 { // another provider's work may end a wait just before it is in vain
		return found
	}
	// An objection to a port may end as a warning.
	mayFail := slices.ContainsFunc(walk, func(q *request) bool { return q.failed() || q.says(string(portTaken)) })
	if full[false] > 1+when(mayFail, 1) || full[true] > 1 {
		found = append(found, fmt.Sprintf("plans wait in vain %d times, and the gate %d times", full[false], full[true]))
	}
	return found
}

func (s scenario) delays() (all time.Duration) {
	for _, r := range s.resources {
		all += r.delay
	}
	return all
}
