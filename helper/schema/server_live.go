package schema

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/engine"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/server"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
)

// liveServer serves a Provider through the SDK's server, and is the
// server.Target of the wrapper around it.
//
// Each request gets an SDK provider of its own, with the current meta and only
// the types that it needs. So a large provider never holds two copies of all its
// schemas, and nothing that a request reads is written by another.
type liveServer struct {
	*sdk.GRPCProviderServer // of base: configures, stops, and answers what needs no schema
	provider                *Provider

	configuring sync.Mutex // guards base
	base        *sdk.Provider

	mu       sync.Mutex    // guards the rest
	head     *sdk.Provider // base as last configured; never changed
	ownMeta  bool          // head's meta is from this server's own configuration,
	assigned int           // and holds while the provider's count is this
	types    map[site]*loweredType
}

// loweredType is lowered once for each configuration of the provider, which
// keeps the identity of its checks stable for the cache.
type loweredType struct {
	once sync.Once
	server.Type
	alone map[string]*sdk.Resource
}

func newLiveServer(p *Provider) *liveServer {
	base := &sdk.Provider{}
	return &liveServer{GRPCProviderServer: sdk.NewGRPCProviderServer(base), provider: p, base: base}
}

func (s *liveServer) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	s.configuring.Lock()
	defer s.configuring.Unlock()
	p := s.provider
	p.setVersion(req.TerraformVersion)
	*s.base = *p.lowerHead()
	p.compileBlock(s.base, nil)
	resp, err := s.GRPCProviderServer.ConfigureProvider(ctx, req)

	head, assigned := *s.base, 0
	ownMeta := err == nil && p.configures() && !server.HasError(resp.Diagnostics)
	if ownMeta {
		assigned = p.setMeta(head.Meta(), 0)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.head, s.ownMeta, s.assigned, s.types = &head, ownMeta, assigned, nil
	return resp, err
}

// view returns an SDK provider for one request, as yet without types.
func (s *liveServer) view() *sdk.Provider {
	forwardGlobals()
	meta, assigned := s.provider.meta()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.head == nil {
		return s.provider.lowerHead()
	}
	view := *s.head
	// Parallel tests configure one Provider through several servers. Each keeps
	// its own client, unless the author has set another since.
	if !s.ownMeta || s.assigned != assigned {
		view.SetMeta(meta)
	}
	return &view
}

func (s *liveServer) lowered(at site, types map[string]*Resource) *loweredType {
	r := types[at.typeName]
	if r == nil {
		return &loweredType{}
	}
	s.mu.Lock()
	if s.types == nil {
		s.types = map[site]*loweredType{}
	}
	t := s.types[at]
	if t == nil {
		t = &loweredType{}
		s.types[at] = t
	}
	s.mu.Unlock()
	t.once.Do(func() {
		t.Resource = at.compileNow(r)
		t.Program = engine.ProgramOf(t.Resource)
		t.alone = map[string]*sdk.Resource{at.typeName: t.Resource}
	})
	return t
}

func (s *liveServer) resource(name string) *loweredType {
	return s.lowered(site{typeName: name}, s.provider.ResourcesMap)
}

func (s *liveServer) dataSource(name string) *loweredType {
	return s.lowered(site{typeName: name, dataSource: true}, s.provider.DataSourcesMap)
}

func (s *liveServer) Resource(name string) server.Type   { return s.resource(name).Type }
func (s *liveServer) DataSource(name string) server.Type { return s.dataSource(name).Type }
func (s *liveServer) Binds() bool                        { return s.provider.Preflight.Bind != nil }
func (s *liveServer) Schema() map[string]*sdk.Schema     { return lowerMap(s.provider.Schema) }
func (s *liveServer) Meta() any                          { return s.view().Meta() }
func (s *liveServer) AnyResource() string                { return anyKey(s.provider.ResourcesMap) }

func (s *liveServer) Settings(d *ResourceData) (settings.Settings, error) {
	return s.provider.Preflight.own(d)
}

func (s *liveServer) MayCheck() bool {
	for _, types := range []map[string]*Resource{s.provider.ResourcesMap, s.provider.DataSourcesMap} {
		for _, r := range types {
			if r != nil && declareBlock(r.SchemaMap(), r.Rules, true) != nil {
				return true
			}
		}
	}
	return s.provider.Preflight.ValidateKnownElements || declareBlock(s.provider.Schema, nil, true) != nil
}
