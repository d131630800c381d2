package gate

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
)

const (
	// An endpoint is left alone after this many strikes in a row. A slow failure
	// counts more, so two time-outs or five quick failures are enough.
	strikesToTrip = 10
	slowStrikes   = 5
	quickStrikes  = 2

	// restTimeouts is the pause before one request may try again.
	restTimeouts = 3

	// While no endpoint answers, each request may use only part of what is left of a
	// budget, or every kind of check would add its own time-outs to the plan. One
	// broken endpoint leaves the next almost a whole time-out.
	outageTimeouts = 2.3
	outageShare    = 0.7
	leastPatience  = 100 * time.Millisecond

	// An endpoint that has just timed out gets a fifth of the time, but this at least.
	retryPatience = 2 * time.Second
)

// Endpoint identifies what a request asks. Both fields are comparable.
type Endpoint struct {
	ID any
	// Part, if not nil, can fail by itself, as a database that does not exist does.
	// Quick failures then count against it alone.
	Part any
}

// breaker tracks which endpoints are failing.
type breaker struct {
	timeout time.Duration

	mu        sync.Mutex
	endpoints map[Endpoint]*endpoint // only those in use or failing
	stalled   time.Duration          // spent on slow failures since any answer,
	stallEnd  time.Time              // up to then
}

type endpoint struct {
	active   int
	strikes  int
	answered time.Time
	resting  time.Time // until then
	probing  bool
	probes   int // that have failed in a row
	timedOut bool
	cause    string
}

type attempt struct {
	id       Endpoint
	endpoint *endpoint
	began    time.Time
	patience time.Duration
	probe    bool
}

func (b *breaker) refusal(id Endpoint) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return cmp.Or(b.endpoints[id.whole()].refusal(), b.endpoints[id].refusal())
}

func (id Endpoint) whole() Endpoint { return Endpoint{ID: id.ID} }

func (b *breaker) entry(id Endpoint) *endpoint {
	if b.endpoints[id] == nil {
		b.endpoints[id] = &endpoint{}
	}
	return b.endpoints[id]
}

func (e *endpoint) refusal() error {
	if e == nil || e.strikes < strikesToTrip || !e.probing && time.Now().After(e.resting) {
		return nil
	}
	return outcome.Unavailable(fmt.Errorf("the API was not asked, as it has failed repeatedly (%s)", e.cause))
}

func (b *breaker) begin(id Endpoint) (attempt, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	e := b.entry(id.whole())
	if err := e.refusal(); err != nil {
		return attempt{}, err
	}
	e.active++
	a := attempt{id: id, endpoint: e, began: time.Now(), probe: e.strikes >= strikesToTrip}
	a.patience = b.patience(e, a.probe)
	e.probing = e.probing || a.probe
	return a, nil
}

func (b *breaker) patience(e *endpoint, probe bool) time.Duration {
	retry := min(b.timeout, max(b.timeout/5, retryPatience))
	if probe { // longer each time, so that a slow API can show that it is back
		return min(b.timeout, retry<<min(e.probes, 3))
	}
	left := outageTimeouts*float64(b.timeout) - float64(b.stalled)
	patience := max(time.Duration(min(outageShare*left, float64(b.timeout))), min(leastPatience, b.timeout))
	if e.timedOut {
		return min(patience, retry)
	}
	return patience
}

// abandon ends an attempt that says nothing about the endpoint.
func (b *breaker) abandon(a attempt) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.leave(a)
}

func (b *breaker) finish(a attempt, findings []outcome.Finding, took time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer b.leave(a)
	e, now := a.endpoint, time.Now()
	if outcome.Worst(findings) != outcome.Unanswered {
		e.strikes, e.probes, e.timedOut, e.answered, b.stalled = 0, 0, false, now, 0
		if a.id.Part != nil {
			delete(b.endpoints, a.id)
		}
		return
	}
	if e.answered.After(a.began) { // the fault lies with this one value
		return
	}
	strikes := quickStrikes
	if took >= a.patience/4 {
		strikes = slowStrikes
		if a.patience < b.timeout/2 && took >= a.patience { // in an outage, once is enough
			strikes = strikesToTrip
		}
		e.timedOut = e.timedOut || took >= a.patience
		if !a.probe { // or one broken endpoint would use up the budget in the end
			b.stalled, b.stallEnd = b.stalled+min(took, now.Sub(b.stallEnd)), now
		}
	} else {
		e = b.entry(a.id)
	}
	if a.probe {
		e.probes++
	}
	e.strikes += strikes
	e.cause = outcome.Only(outcome.Unanswered, findings)[0].Message
	e.resting = now.Add(restTimeouts * b.timeout)
}

func (b *breaker) leave(a attempt) {
	e := a.endpoint
	e.probing = e.probing && !a.probe
	if e.active--; e.active == 0 && e.strikes == 0 {
		delete(b.endpoints, a.id.whole())
	}
}
