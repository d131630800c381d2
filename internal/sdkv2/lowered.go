package sdkv2

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
)

// Lowerer is a provider in Preflight's own types, which it lowers on request.
type Lowerer interface {
	// Head lowers the provider without its resources and data sources.
	Head() *sdk.Provider
	// CheckBlock makes a provider from Head run the checks of the provider block when it is configured.
	CheckBlock(head *sdk.Provider)
	// Type lowers one type with its checks, or returns nil.
	Type(name string, dataSource bool) *sdk.Resource
	// Types lowers all types without checks.
	Types() (resources, dataSources map[string]*sdk.Resource)
	// LazyTypes is like Types, but lowers a schema only when the SDK asks for it, and does not keep it.
	LazyTypes() (resources, dataSources map[string]*sdk.Resource)
	Settings() Settings
	// MayCheck and Trees are as in host.Front.
	MayCheck() bool
	Trees(yield func(string, *check.Check) bool)
	SetVersion(terraformVersion string)
	// Meta returns the provider's meta, and how often its author has set one.
	Meta() (meta any, assigned int)
	// Configured stores a new meta in the provider, and returns the same count as Meta. ok is false if
	// the provider has no configure function.
	Configured(meta any) (assigned int, ok bool)
}

// Serve serves a provider through the SDK's server.
func Serve(p Lowerer) Protocol {
	s := newLoweredServer(p)
	f := &front{
		settings: p.Settings, mayCheck: p.MayCheck, trees: p.Trees, resource: s.lowered,
		schema: func() map[string]*sdk.Schema { return p.Head().Schema },
		meta:   func() any { return s.view().Meta() },
	}
	return f.serve(s)
}

// loweredServer serves a provider in Preflight's types. Each request in routes.go gets an SDK provider of
// its own, with the current meta and only the types that the request needs. So a large provider does not
// keep two copies of all its schemas, and no request writes what another reads.
type loweredServer struct {
	// GRPCProviderServer serves whole. It gets every other request, such as one that a later SDK adds.
	*sdk.GRPCProviderServer
	provider Lowerer

	configuring sync.Mutex // guards whole
	// whole has all the types, without their checks, and the meta of the last configuration.
	whole *sdk.Provider

	mu       sync.Mutex    // guards the rest
	head     *sdk.Provider // whole as last configured, without its types; never changed
	ownMeta  bool          // head's meta is from this server's own configuration
	assigned int           // the count from Lowerer.Meta at that time; a later SetMeta changes it
	// Each type is lowered once for each configuration of the provider, which keeps the
	// identity of its checks stable for the cache.
	types map[typeKey]func() *sdk.Resource
}

type typeKey struct {
	name       string
	dataSource bool
}

func newLoweredServer(p Lowerer) *loweredServer {
	whole := lowerWhole(p)
	return &loweredServer{GRPCProviderServer: sdk.NewGRPCProviderServer(whole), provider: p, whole: whole}
}

func lowerWhole(p Lowerer) *sdk.Provider {
	whole := p.Head()
	whole.ResourcesMap, whole.DataSourcesMap = p.LazyTypes()
	return whole
}

func (s *loweredServer) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	s.configuring.Lock()
	defer s.configuring.Unlock()
	s.provider.SetVersion(req.TerraformVersion)
	*s.whole = *lowerWhole(s.provider)
	s.provider.CheckBlock(s.whole)
	if f := s.whole.ConfigureProvider; f != nil {
		s.whole.ConfigureProvider = reportDeferral(f)
	}
	resp, err := s.GRPCProviderServer.ConfigureProvider(ctx, req)

	head := *s.whole
	head.ResourcesMap, head.DataSourcesMap = nil, nil
	assigned, ownMeta := 0, false
	if err == nil && !slices.ContainsFunc(resp.Diagnostics, func(d *tfprotov5.Diagnostic) bool { return d.Severity == tfprotov5.DiagnosticSeverityError }) {
		assigned, ownMeta = s.provider.Configured(head.Meta())
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.head, s.ownMeta, s.assigned, s.types = &head, ownMeta, assigned, nil
	return resp, err
}

// view returns an SDK provider for one request, as yet without types.
func (s *loweredServer) view() *sdk.Provider {
	meta, assigned := s.provider.Meta()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.head == nil {
		return s.provider.Head()
	}
	view := *s.head
	// Parallel tests configure one Provider through several servers. Each keeps
	// its own client, unless the author has set another since.
	if !s.ownMeta || s.assigned != assigned {
		view.SetMeta(meta)
	}
	return &view
}

func (s *loweredServer) lowered(name string, dataSource bool) *sdk.Resource {
	s.mu.Lock()
	lower := s.types[typeKey{name, dataSource}]
	if lower == nil {
		if s.types == nil {
			s.types = map[typeKey]func() *sdk.Resource{}
		}
		lower = sync.OnceValue(func() *sdk.Resource { return s.provider.Type(name, dataSource) })
		s.types[typeKey{name, dataSource}] = lower
	}
	s.mu.Unlock()
	return lower()
}
