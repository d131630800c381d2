// Package fronts serves one declaration of a provider through each front end and protocol, so
// that one table of cases can test them all.
package fronts

import (
	"context"
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// Front is a way of serving a Provider.
type Front string

const (
	Schema     Front = "schema"     // checks in Preflight's schemas
	SDK        Front = "sdk"        // checks by path, around the plain SDK
	Framework5 Front = "framework5" // checks by path, around the Framework
	Framework6 Front = "framework6"
	Muxed      Front = "muxed" // Schema beside Framework6, in one wrapper
)

// All lists the fronts.
var All = []Front{Schema, SDK, Framework5, Framework6, Muxed}

// Type is a resource, or a data source if it is ReadOnly.
type Type struct {
	// Attributes have no checks. The Framework fronts get those that have an equivalent in the
	// Framework.
	Attributes map[string]*schema.Schema
	Checks     preflight.Checks
	ReadOnly   bool
	// InFramework says which half of a Muxed provider has the type.
	InFramework bool
	// Private gives each object private data.
	Private bool
	// Drift, if set, returns the attributes that a refresh takes from the API.
	Drift func(ctx context.Context, name string) (map[string]any, error)
}

// Provider is one declaration. Each resource needs a name, from which it gets the id "id-" + name
// when it is created or imported. In the Framework, it can be moved from a type with the same attributes.
type Provider struct {
	// Arguments are the optional strings of the provider block. Nothing reads them.
	Arguments []string
	Types     map[string]Type
	Settings  schema.Settings
	Meta      any
	// Store may be nil if nothing is read or applied.
	Store Store
}

// Object is what a Store knows of a resource. The zero value stands for none.
type Object struct {
	Name string
	Size int
}

// Store is the API behind a Provider.
type Store interface {
	Write(ctx context.Context, typeName string, old, next Object) error
	Has(ctx context.Context, typeName, name string) (bool, error)
}

func (t Type) drift(ctx context.Context, name string) (map[string]any, error) {
	if t.Drift == nil {
		return nil, nil
	}
	return t.Drift(ctx, name)
}

// Server has one of its fields set.
type Server struct {
	V5 tfprotov5.ProviderServer
	V6 tfprotov6.ProviderServer
}

// Server returns a new server of the provider.
func (p Provider) Server(front Front) Server {
	switch front {
	case Schema:
		return Server{V5: p.sdkProvider(true).GRPCProvider()}
	case SDK:
		inner := p.sdkProvider(false).SDK()
		config := p.config()
		config.Meta = inner.Meta
		return Server{V5: preflight.Wrap5(sdk.NewGRPCProviderServer(inner), config)}
	case Framework5:
		return Server{V5: preflight.Wrap5(p.Unwrapped5(), p.config())}
	case Framework6:
		return Server{V6: preflight.Wrap6(providerserver.NewProtocol6(frameworkProvider{p})(), p.config())}
	}
	sdkHalf, frameworkHalf := p.half(false), p.half(true)
	sdkHalf.Settings = schema.Settings{}
	upgraded := must(tf5to6server.UpgradeServer(context.Background(), sdkHalf.sdkProvider(true).GRPCProvider))
	mux := must(tf6muxserver.NewMuxServer(context.Background(),
		func() tfprotov6.ProviderServer { return upgraded }, providerserver.NewProtocol6(frameworkProvider{frameworkHalf})))
	return Server{V6: preflight.Wrap6(mux.ProviderServer(), frameworkHalf.config())}
}

// Unwrapped5 returns the server that Framework5 wraps.
func (p Provider) Unwrapped5() tfprotov5.ProviderServer {
	return providerserver.NewProtocol5(frameworkProvider{p})()
}

// Mistakes returns what Verify5 says of the checks by path, and InternalValidate of those in a schema.
func (p Provider) Mistakes() (byPath, inSchema error) {
	return preflight.Verify5(p.Unwrapped5(), p.config()), p.sdkProvider(true).InternalValidate()
}

// In returns the cases, with the server in the first.
func (s Server) In(cases ...plantest.Case) []plantest.Case {
	cases = slices.Clone(cases)
	cases[0].Server, cases[0].Server6 = s.V5, s.V6
	return cases
}

// Stop ends the goroutine that the SDK starts on configuring.
func (s Server) Stop(t testing.TB) {
	var err error
	if s.V5 != nil {
		_, err = s.V5.StopProvider(t.Context(), &tfprotov5.StopProviderRequest{})
	} else {
		_, err = s.V6.StopProvider(t.Context(), &tfprotov6.StopProviderRequest{})
	}
	if err != nil {
		t.Error(err)
	}
}

func (p Provider) half(inFramework bool) Provider {
	p.Types = maps.Clone(p.Types)
	maps.DeleteFunc(p.Types, func(_ string, t Type) bool { return t.InFramework != inFramework })
	return p
}

func (p Provider) config() preflight.Config {
	c := preflight.Config{Settings: p.Settings, Resources: map[string]preflight.Checks{}, DataSources: map[string]preflight.Checks{}}
	for name, t := range p.Types {
		switch {
		case t.Checks.Attributes == nil && t.Checks.Rules == nil && t.Checks.Derived == nil:
		case t.ReadOnly:
			c.DataSources[name] = t.Checks
		default:
			c.Resources[name] = t.Checks
		}
	}
	return c
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
