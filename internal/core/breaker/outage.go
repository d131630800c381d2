package breaker

import "time"

// outage measures the time spent on failed requests since the last answer from any
// endpoint. Requests that overlap count once, and idle time not at all.
type outage struct {
	answered time.Time
	earlier  time.Duration // the length of the stretches before the latest,
	from, to time.Time     // which is this
}

func (o *outage) add(from, to time.Time) {
	if from.Before(o.answered) {
		from = o.answered
	}
	switch {
	case from.After(o.to):
		o.earlier, o.from = o.length(), from
	case from.Before(o.from):
		o.earlier, o.from = max(o.earlier-o.from.Sub(from), 0), from
	}
	o.to = to
}

func (o *outage) length() time.Duration { return o.earlier + o.to.Sub(o.from) }
