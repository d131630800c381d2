package cloud

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"
)

// Cloud is a running API. Its methods are safe for concurrent use.
type Cloud struct {
	answer func(Store, Request) (Response, error)

	mu       sync.Mutex // guards the rest; never held while a request waits
	store    Store
	faults   []injected
	requests []Request
}

// New returns a cloud that owns the store. answer is [Store.Answer], or a function that adds
// rules to it. It runs under the cloud's lock.
func New(s Store, answer func(Store, Request) (Response, error)) *Cloud {
	return &Cloud{store: s, answer: answer}
}

// Endpoint selects requests. An empty field matches all.
type Endpoint struct {
	Kind string
	Op   Op
}

func (e Endpoint) covers(kind string, op Op) bool {
	return (e.Kind == "" || e.Kind == kind) && (e.Op == "" || e.Op == op)
}

// Fault is how an endpoint misbehaves. The zero value is a healthy one.
type Fault struct {
	Latency time.Duration // wait this long first
	Jitter  time.Duration // and a random part of this
	Hang    bool          // never answer
	Drop    bool          // close the connection
	Status  int           // if set, fail with this HTTP status, such as 503
}

type injected struct {
	Endpoint
	Fault
}

// ErrDropped is what [Cloud.Do] returns for [Fault.Drop].
var ErrDropped = errors.New("the connection was closed")

// Status is the error for [Fault.Status].
type Status int

func (s Status) Error() string { return fmt.Sprint(int(s), " ", http.StatusText(int(s))) }

// Do logs a request, applies its fault, and answers it.
func (c *Cloud) Do(ctx context.Context, req Request) (Response, error) {
	f := c.arrive(req)
	if f.Hang || f.Latency+f.Jitter > 0 {
		var elapsed <-chan time.Time
		if !f.Hang {
			elapsed = time.After(f.Latency + rand.N(f.Jitter+1))
		}
		select {
		case <-elapsed:
		case <-ctx.Done():
			return Response{}, ctx.Err()
		}
	}
	switch {
	case f.Drop:
		return Response{}, ErrDropped
	case f.Status != 0:
		return Response{}, Status(f.Status)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.answer(c.store, req)
}

func (c *Cloud) arrive(req Request) Fault {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.requests = append(c.requests, req)
	for _, f := range slices.Backward(c.faults) {
		if f.covers(req.Kind, req.Op) {
			return f.Fault
		}
	}
	return Fault{}
}

// Edit calls f under the cloud's lock, to read or change the store with no request.
func (c *Cloud) Edit(f func(*Store)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f(&c.store)
}

// Inject applies a fault to an endpoint's future requests. Where endpoints overlap, the latest call wins.
func (c *Cloud) Inject(e Endpoint, f Fault) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.faults = append(c.faults, injected{e, f})
}

// Requests returns those that have reached an endpoint, answered or not, in order.
func (c *Cloud) Requests(e Endpoint) []Request {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.requests), func(r Request) bool { return !e.covers(r.Kind, r.Op) })
}

// ResetRequests empties the log.
func (c *Cloud) ResetRequests() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.requests = nil
}
