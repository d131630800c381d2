package lookups

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The provider has these types:
//
//	resource test_subnet   read by its name, or else by its id; its region is "one" by default
//	resource test_route    read by its identity alone
//	resource test_server   refers to the others, and has the checks
//	data test_subnet       finds one subnet by name, number or filter
//	data test_subnets      lists the subnets of a region
//
// A subnet's token is sensitive.

type subnet struct {
	region, name string
	number       int
}

var subnets = []subnet{{"one", "front", 7}, {"one", "back", 8}, {"two", "edge", 9007199254740993}}

const token = "hunter2-token"

// api records each read as "region/name". Some names make a read misbehave.
type api struct {
	// hang ends the reads that ignore their context.
	hang <-chan struct{}

	mu    sync.Mutex
	reads []string
}

func (a *api) note(region, name string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.reads = append(a.reads, region+"/"+name)
}

func (a *api) has(ctx context.Context, region, name string) (bool, error) {
	a.note(region, name)
	switch name {
	case "404", "500":
		return false, errors.New("status " + name)
	case "panics":
		panic("cannot parse " + token)
	case "exits":
		runtime.Goexit()
	case "late": // takes the end of its context for "gone"
		<-ctx.Done()
	case "hangs":
		<-a.hang
	}
	return slices.ContainsFunc(subnets, func(s subnet) bool {
		return s.region == region && (s.name == name || strconv.Itoa(s.number) == name)
	}), nil
}

// list returns nil for the region "void", whose listing returns no object.
func (a *api) list(ctx context.Context, region string) ([]subnet, error) {
	if _, err := a.has(ctx, "list", region); err != nil || region == "void" {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(subnets), func(s subnet) bool { return s.region != region }), nil
}

func (a *api) expect(t *testing.T, want ...string) {
	t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	if !slices.Equal(a.reads, want) {
		t.Errorf("read %q, want %q", a.reads, want)
	}
}

// way is a way of serving the provider with checks by path.
type way func(*api, preflight.Config) fronts.Server

var ways = map[string]way{
	"sdk": func(a *api, c preflight.Config) fronts.Server {
		return fronts.Server{V5: preflight.WrapSDK(sdkProvider(a).SDK(), c)()}
	},
	"drop-in": func(a *api, c preflight.Config) fronts.Server {
		return fronts.Server{V5: preflight.Wrap5(sdkProvider(a).GRPCProvider(), c)}
	},
	"framework5": func(a *api, c preflight.Config) fronts.Server {
		p := frameworkProvider{api: a}
		return fronts.Server{V5: preflight.Wrap5(providerserver.NewProtocol5(p)(), framework.Extend(c, p))}
	},
	"framework6": func(a *api, c preflight.Config) fronts.Server {
		p := frameworkProvider{api: a}
		return fronts.Server{V6: preflight.Wrap6(providerserver.NewProtocol6(p)(), framework.Extend(c, p))}
	},
	"mux, read by the SDK": func(a *api, c preflight.Config) fronts.Server {
		half := sdkProvider(a)
		delete(half.ResourcesMap, "test_server")
		return mux(half, frameworkProvider{api: a, noReads: true}, c)
	},
	"mux, read by the Framework": func(a *api, c preflight.Config) fronts.Server {
		half := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_server": sdkServer()}}
		return mux(half, frameworkProvider{api: a, noServer: true}, c)
	},
}

// bareSDK hides the SDK's provider from Preflight, which so knows no defaults.
func bareSDK(a *api) tfprotov5.ProviderServer { return sdk.NewGRPCProviderServer(sdkProvider(a).SDK()) }

func mux(sdkHalf *schema.Provider, frameworkHalf frameworkProvider, c preflight.Config) fronts.Server {
	upgraded := must(tf5to6server.UpgradeServer(context.Background(), sdkHalf.GRPCProvider))
	both := must(tf6muxserver.NewMuxServer(context.Background(),
		func() tfprotov6.ProviderServer { return upgraded }, providerserver.NewProtocol6(frameworkHalf)))
	return fronts.Server{V6: preflight.Wrap6(both.ProviderServer(), framework.Extend(c, frameworkHalf))}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// inEachWay runs the test for each way, with an API of its own.
func inEachWay(t *testing.T, test func(t *testing.T, a *api, serve func(preflight.Config) fronts.Server)) {
	t.Parallel()
	for name, serve := range ways {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := &api{hang: t.Context().Done()}
			test(t, a, func(c preflight.Config) fronts.Server { return serve(a, c) })
		})
	}
}

type (
	object = map[string]any
	kind   = validation.Kind[string]
)

var inRegion = []validation.Parent{{Kind: "region", Attribute: "region"}}

func byName(parents []string, name string) object { return object{"region": parents[0], "name": name} }

func checks(attribute string, check schema.NetworkValidator) preflight.Checks {
	return preflight.Checks{Attributes: map[string]preflight.Attribute{attribute: {NetworkValidators: []schema.NetworkValidator{check}}}}
}

// onServer returns a Config with a check on one attribute of test_server.
func onServer(attribute string, check schema.NetworkValidator) preflight.Config {
	return preflight.Config{Resources: map[string]preflight.Checks{"test_server": checks(attribute, check)}}
}

// subnetExists returns a Config in which a server's subnet is of the kind.
func subnetExists(k kind) preflight.Config {
	k.Name = "subnet"
	return onServer("subnet", k.Exists())
}

func server(region, subnet string) plantest.Case {
	config := object{"subnet": subnet}
	if region != "" {
		config["region"] = region
	}
	return plantest.Case{Resource: "test_server", Config: config}
}

func plan(t *testing.T, s fronts.Server, cases ...plantest.Case) []plantest.Findings {
	t.Helper()
	return plantest.PlanAll(t, s.In(cases...)...)
}

func missing(text string) plantest.Match { return plantest.Error("subnet", text+" does not exist") }
