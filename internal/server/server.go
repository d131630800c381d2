// Package server wraps the SDK's protocol server. It holds what one configured
// provider knows, lends that to the checks through the context, and adds their
// diagnostics to each response.
package server

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/engine"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/generate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/run"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
)

// Protocol is all that the SDK's server offers, optional interfaces included.
type Protocol interface {
	tfprotov5.ProviderServer
	tfprotov5.ListResourceServer
	tfprotov5.ActionServer
	StopContext(context.Context) context.Context
}

// Target describes the provider behind a Protocol.
type Target interface {
	// Settings returns the provider's own settings, as an engine.Own does.
	Settings(d *sdk.ResourceData) (settings.Settings, error)
	// Binds reports whether Settings reads the provider block.
	Binds() bool
	Schema() map[string]*sdk.Schema
	Meta() any
	// Resource and DataSource return the zero Type for an unknown name.
	Resource(name string) Type
	DataSource(name string) Type
	// AnyResource returns the name of a resource, or "".
	AnyResource() string
	// MayCheck reports whether the provider may have a check anywhere.
	MayCheck() bool
}

// Type is a resource or data source.
type Type struct {
	*sdk.Resource
	// Program is nil if there are no checks, or if they are Hidden inside a
	// function of the author's.
	Program *generate.Program
	Hidden  bool
}

func (t Type) checked() bool { return t.Program != nil || t.Hidden }

// Server is the wrapper. Requests that do not concern checks go straight through.
type Server struct {
	protocol
	target Target

	configured   atomic.Pointer[session] // by Terraform's last request
	unconfigured func() *session
	validation   validation
}

type protocol = Protocol

// New wraps p, which serves target.
func New(p Protocol, target Target) *Server {
	s := &Server{protocol: p, target: target}
	s.unconfigured = sync.OnceValue(func() *session {
		resolved, _ := engine.Own(target.Settings).Resolve(nil) // reported on configuring
		return &session{Session: run.NewSession(resolved), idle: engine.IdleUnconfigured}
	})
	return s
}

// session lasts from one configuration of the provider to the next.
type session struct {
	*run.Session
	idle    string
	secrets func() secret.Set
	plain   sync.Map // resource type to *generate.Program
}

func (s *Server) session() *session {
	if current := s.configured.Load(); current != nil {
		return current
	}
	return s.unconfigured()
}

func (s *Server) call(current *session, typeName string) *engine.Call {
	call := &engine.Call{Session: current.Session, Type: typeName, Idle: current.idle, Secrets: current.secrets}
	if call.Idle == engine.IdleUnconfigured && s.target.Meta() != nil { // given by SetMeta
		call.Idle = ""
	}
	return call
}

// StopProvider ends the waiting of all checks, then stops the SDK's server.
func (s *Server) StopProvider(ctx context.Context, req *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	s.session().Interrupt()
	return s.protocol.StopProvider(ctx, req)
}
