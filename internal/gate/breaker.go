package gate

import (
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

	// After two rounds of time-outs in which no endpoint answered, the whole API
	// is probably down. Other endpoints are still tried, but with less patience
	// each round, or every kind of check would add two time-outs to the plan.
	outageRounds   = 2
	outagePatience = 2 * time.Second
	leastPatience  = 125 * time.Millisecond
)

// breaker tracks which endpoints are failing.
type breaker struct {
	timeout time.Duration

	mu        sync.Mutex
	endpoints map[any]*endpoint // only those in use or failing
	rounds    int               // of time-outs since any answer
	roundEnd  time.Time
}

type endpoint struct {
	active   int
	strikes  int
	answered time.Time
	resting  time.Time // until then
	probing  bool
	cause    string
}

type attempt struct {
	id       any
	endpoint *endpoint
	began    time.Time
	patience time.Duration
	probe    bool
}

func (b *breaker) refusal(id any) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.endpoints[id].refusal()
}

func (e *endpoint) refusal() error {
	if e == nil || e.strikes < strikesToTrip || !e.probing && time.Now().After(e.resting) {
		return nil
	}
	return outcome.Unavailable(fmt.Errorf("the API was not asked, as it has failed repeatedly (%s)", e.cause))
}

func (b *breaker) begin(id any) (attempt, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	e := b.endpoints[id]
	if err := e.refusal(); err != nil {
		return attempt{}, err
	}
	if e == nil {
		e = &endpoint{}
		b.endpoints[id] = e
	}
	e.active++
	a := attempt{id: id, endpoint: e, began: time.Now(), patience: b.timeout, probe: e.strikes >= strikesToTrip}
	e.probing = e.probing || a.probe
	if b.rounds >= outageRounds {
		a.patience = min(b.timeout, max(outagePatience>>(b.rounds-outageRounds), leastPatience))
		if a.probe { // enough for a slow API to show that it is back
			a.patience = min(b.timeout, outagePatience)
		}
	}
	return a, nil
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
		e.strikes, e.answered, b.rounds = 0, now, 0
		return
	}
	if e.answered.After(a.began) { // the fault lies with this one value
		return
	}
	strikes := quickStrikes
	if took >= a.patience/4 {
		strikes = slowStrikes
		if b.rounds >= outageRounds {
			strikes = strikesToTrip
		}
		if !a.began.Before(b.roundEnd) {
			b.rounds, b.roundEnd = b.rounds+1, now
		}
	}
	e.strikes += strikes
	e.cause = outcome.Only(outcome.Unanswered, findings)[0].Message
	e.resting = now.Add(restTimeouts * b.timeout)
}

func (b *breaker) leave(a attempt) {
	e := a.endpoint
	e.probing = e.probing && !a.probe
	if e.active--; e.active == 0 && e.strikes == 0 {
		delete(b.endpoints, a.id)
	}
}
