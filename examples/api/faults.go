package api

import (
	"context"
	"net/http"
	"slices"
	"time"
)

// Operation is what a request does to a collection.
type Operation string

// The operations, one for each method of [Client]. Reading the platform is a Get.
const (
	Get      Operation = "get"
	Find     Operation = "find"
	List     Operation = "list"
	Create   Operation = "create"
	Validate Operation = "validate"
	Update   Operation = "update"
	Delete   Operation = "delete"
)

// Endpoint selects requests. An empty field matches all, so Endpoint{} is the whole API.
type Endpoint struct {
	Kind      Kind
	Operation Operation
}

func (e Endpoint) covers(request Endpoint) bool {
	return (e.Kind == "" || e.Kind == request.Kind) && (e.Operation == "" || e.Operation == request.Operation)
}

// Fault is how an endpoint misbehaves. The zero value is a healthy one.
type Fault struct {
	Latency time.Duration // wait this long first
	Hang    bool          // never answer
	Status  int           // if set, fail with this status, such as 503
}

type fault struct {
	Endpoint
	Fault
}

// Inject applies a fault to an endpoint's future requests. Where endpoints
// overlap, the latest call wins.
func (s *Server) Inject(endpoint Endpoint, f Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = slices.DeleteFunc(s.faults, func(old fault) bool { return endpoint.covers(old.Endpoint) })
	s.faults = append(s.faults, fault{endpoint, f})
}

// Requests returns how many requests have reached an endpoint, answered or not.
func (s *Server) Requests(endpoint Endpoint) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	total := 0
	for request, n := range s.requests {
		if endpoint.covers(request) {
			total += n
		}
	}
	return total
}

// ResetRequests sets every count to zero.
func (s *Server) ResetRequests() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.requests)
}

// arrive counts a request and returns its fault.
func (s *Server) arrive(request Endpoint) Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests[request]++
	for _, f := range slices.Backward(s.faults) {
		if f.covers(request) {
			return f.Fault
		}
	}
	return Fault{}
}

// suffer waits as the fault says, and returns the failure to answer with, if any.
func (f Fault) suffer(ctx context.Context) *Error {
	var elapsed <-chan time.Time
	if !f.Hang {
		elapsed = time.After(f.Latency)
	}
	select {
	case <-elapsed:
	case <-ctx.Done():
		return &Error{http.StatusRequestTimeout, "the client left"}
	}
	if f.Status != 0 {
		return &Error{f.Status, http.StatusText(f.Status)}
	}
	return nil
}
