package sim_test

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

const typeName = "sim_net"

// front is a way of serving the provider.
type front int

const (
	byPath    front = iota // all checks, around bareServer
	inSchema               // all checks, in a provider of the SDK
	guardOnly              // as byPath, but nothing names the objects
	unchecked
)

func (s scenario) server(a *api) tfprotov5.ProviderServer {
	settings, checks := schema.Settings{Mode: s.mode, NoJournal: true}, allChecks
	switch s.provider {
	case unchecked:
		return newBareServer(a)
	case inSchema:
		return sdkProvider(a, settings, checks).GRPCProvider()
	case guardOnly:
		checks = preflight.Checks{Rules: []schema.Rule{protectedGuard}}
	}
	return preflight.Wrap5(newBareServer(a), preflight.Config{
		Settings: settings, Meta: func() any { return a },
		Resources:   map[string]preflight.Checks{typeName: checks},
		DataSources: map[string]preflight.Checks{typeName: {Attributes: map[string]preflight.Attribute{"name": netExists}}},
	})
}

func sdkProvider(a *api, settings schema.Settings, checks preflight.Checks) *schema.Provider {
	attributes := map[string]*schema.Schema{}
	for name, kind := range map[string]schema.ValueType{
		"name": schema.TypeString, "peer": schema.TypeString, "zone": schema.TypeString,
		"size": schema.TypeInt, "port": schema.TypeInt, "pinned": schema.TypeBool, "protected": schema.TypeBool,
	} {
		c := checks.Attributes[name]
		attributes[name] = &schema.Schema{
			Type: kind, Optional: true, ForceNew: name == "zone", Provides: c.Provides, Exposes: c.Exposes, NetworkValidators: c.NetworkValidators,
		}
	}
	refresh := func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		n := a.read(ctx, netID(d.Id()))
		d.SetId(string(n.ID))
		var errs []error
		for name, v := range map[string]any{"name": n.Name, "peer": n.Peer, "zone": n.Zone, "size": n.Size, "pinned": n.Pinned, "port": n.Port, "protected": n.Protected} {
			errs = append(errs, d.Set(name, v))
		}
		return diag.FromErr(errors.Join(errs...))
	}
	write := func(deleting bool) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
		return func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			name, _ := d.GetChange("name")
			peer, _ := d.GetChange("peer")
			next := net{"", d.Get("name").(string), d.Get("peer").(string), d.Get("pinned").(bool), d.Get("port").(int), d.Get("protected").(bool), d.Get("size").(int), d.Get("zone").(string)}
			state, err := a.write(ctx, net{ID: netID(d.Id()), Name: name.(string), Peer: peer.(string)}, when(!deleting, next))
			d.SetId(string(state.ID))
			return diag.FromErr(err)
		}
	}
	return &schema.Provider{
		Preflight:            settings,
		Schema:               map[string]*schema.Schema{"token": {Type: schema.TypeString, Optional: true}},
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return a, nil },
		DataSourcesMap:       map[string]*schema.Resource{typeName: {Schema: attributes, ReadContext: refresh}},
		ResourcesMap: map[string]*schema.Resource{typeName: {
			Schema: attributes, Rules: checks.Rules, Derived: checks.Derived,
			CreateContext: write(false), UpdateContext: write(false), DeleteContext: write(true), ReadContext: refresh,
			Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		}},
	}
}

// bareServer is far quicker than the SDK, to which it leaves only the requests that a walk does not repeat.
type bareServer struct {
	tfprotov5.ProviderServer
	api *api
}

var (
	sdkServer   = sdkProvider(nil, schema.Settings{}, preflight.Checks{}).GRPCProvider()
	bareSchemas = sync.OnceValue(func() tfprotov5.GetProviderSchemaResponse {
		resp := must(sdkServer.GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{}))
		resp.ServerCapabilities = &tfprotov5.ServerCapabilities{PlanDestroy: true}
		return *resp
	})
)

func newBareServer(a *api) bareServer { return bareServer{sdkServer, a} }

func (bareServer) GetProviderSchema(context.Context, *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	schemas := bareSchemas()
	return &schemas, nil
}

func (bareServer) ConfigureProvider(context.Context, *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return &tfprotov5.ConfigureProviderResponse{}, nil
}

func (bareServer) StopProvider(context.Context, *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	return &tfprotov5.StopProviderResponse{}, nil
}

func (bareServer) UpgradeResourceState(_ context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	var n net
	err := json.Unmarshal(req.RawState.JSON, &n)
	return &tfprotov5.UpgradeResourceStateResponse{UpgradedState: n.encode()}, err
}

func (s bareServer) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	imported := &tfprotov5.ImportedResource{TypeName: typeName, State: s.api.read(ctx, netID(req.ID)).encode()}
	return &tfprotov5.ImportResourceStateResponse{ImportedResources: []*tfprotov5.ImportedResource{imported}}, nil
}

func (s bareServer) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return &tfprotov5.ReadResourceResponse{NewState: s.api.read(ctx, decode(req.CurrentState).ID).encode(), Private: req.Private}, nil
}

func (bareServer) PlanResourceChange(_ context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	prior, next := decode(req.PriorState), decode(req.ProposedNewState)
	resp := &tfprotov5.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedPrivate: req.PriorPrivate}
	if !prior.exists() {
		resp.PlannedState = next.withID(unknownID).encode()
	} else if next.exists() && next.Zone != prior.Zone {
		resp.RequiresReplace = []*tftypes.AttributePath{tftypes.NewAttributePath().WithAttributeName("zone")}
	}
	return resp, nil
}

func (s bareServer) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	state, err := s.api.write(ctx, decode(req.PriorState), decode(req.PlannedState))
	resp := &tfprotov5.ApplyResourceChangeResponse{NewState: state.encode()}
	if err != nil {
		resp.Diagnostics = []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: err.Error()}}
	}
	return resp, nil
}
