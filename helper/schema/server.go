package schema

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/server"
)

// GRPCProviderServer serves a Provider on protocol 5. It has the methods of
// [sdk.GRPCProviderServer], and adds the findings of checks to the responses.
type GRPCProviderServer struct{ *wrapper }

type wrapper = server.Server

// NewGRPCProviderServer returns a server for p. Each server has its own
// settings, cached answers and planned names.
func NewGRPCProviderServer(p *Provider) *GRPCProviderServer {
	live := newLiveServer(p)
	return &GRPCProviderServer{server.New(live, live)}
}
