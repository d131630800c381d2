// Package proto5 puts a host before a server of protocol 5. A handler converts its request, calls the
// host before and after the inner server, and converts the result back.
package proto5

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
)

//go:generate go run ../tools/genproto6 .

// Server is the inner server with a host before it. A request that has no handler here goes straight
// to the inner server.
type Server struct {
	tfprotov5.ProviderServer
	host     *host.Host
	provider *describe.Provider
}

// New returns a server that has only the methods of a ProviderServer. front is given the inner
// server's description.
func New(inner tfprotov5.ProviderServer, front func(*describe.Provider) host.Front) *Server {
	s := &Server{ProviderServer: inner}
	s.provider = &describe.Provider{
		Wanted:      func(string, settings.Class) bool { return false },
		AskMetadata: s.askMetadata,
		AskSchemas:  s.askSchemas,
	}
	s.host = host.New(front(s.provider), ownRequests{inner}, s.provider)
	return s
}

type handler[Request, Response any] func(context.Context, *Request) (*Response, error)

// serve gives a request to handle. If another host has it in hand already, that one runs all the
// checks, and the request goes straight to inner.
func serve[Request, Response any](ctx context.Context, s *Server, req *Request, inner, handle handler[Request, Response]) (*Response, error) {
	defer s.host.Activity.Begin()()
	ctx, joined := s.host.Enter(ctx)
	if joined {
		return inner(ctx, req)
	}
	return handle(ctx, req)
}
