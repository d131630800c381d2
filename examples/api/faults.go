package api

import "github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"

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

func (e Endpoint) lower() cloud.Endpoint {
	return cloud.Endpoint{Kind: string(e.Kind), Op: cloud.Op(e.Operation)}
}

// Fault is how an endpoint misbehaves: it has a Latency, may Hang, or fails with
// a Status such as 503. The zero value is a healthy one.
type Fault = cloud.Fault

// Inject applies a fault to an endpoint's future requests. Where endpoints
// overlap, the latest call wins.
func (s *Server) Inject(endpoint Endpoint, f Fault) { s.cloud.Inject(endpoint.lower(), f) }

// Requests returns how many requests have reached an endpoint, answered or not.
func (s *Server) Requests(endpoint Endpoint) int { return len(s.cloud.Requests(endpoint.lower())) }

// ResetRequests sets every count to zero.
func (s *Server) ResetRequests() { s.cloud.ResetRequests() }
