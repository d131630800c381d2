package sim_test

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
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
	settings, checks := schema.Settings{Mode: s.mode, Warn: s.warn, NoJournal: !s.journal}, allChecks
	if s.guardHasInputs {
		checks.Rules = slices.Clone(checks.Rules)
		checks.Rules[0].Inputs = []string{"zone"}
	}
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
		"bridges": schema.TypeString, "name": schema.TypeString, "peer": schema.TypeString, "zone": schema.TypeString,
		"size": schema.TypeInt, "port": schema.TypeInt, "pinned": schema.TypeBool, "protected": schema.TypeBool,
	} {
		c := checks.Attributes[name]
		attributes[name] = &schema.Schema{
			Type: kind, Optional: true, ForceNew: name == "zone", Provides: c.Provides, Exposes: c.Exposes, Changes: c.Changes,
			NetworkValidators: c.NetworkValidators,
		}
	}
	refresh := func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		n, err := a.read(ctx, netID(d.Id()))
		if err != nil {
			return diag.FromErr(err)
		}
		d.SetId(string(n.ID))
		var errs []error
		for name, v := range map[string]any{
			"bridges": n.Bridges, "name": n.Name, "peer": n.Peer, "zone": n.Zone, "size": n.Size, "pinned": n.Pinned, "port": n.Port, "protected": n.Protected,
		} {
			errs = append(errs, d.Set(name, v))
		}
		return diag.FromErr(errors.Join(errs...))
	}
	write := func(deleting bool) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
		return func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			prior := netOf(func(name string) any { old, _ := d.GetChange(name); return old }).withID(netID(d.Id()))
			state, err := a.write(ctx, prior, when(!deleting, netOf(d.Get)))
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

func netOf(get func(attribute string) any) net {
	return net{
		Bridges: get("bridges").(string), Name: get("name").(string), Peer: get("peer").(string), Pinned: get("pinned").(bool),
		Port: get("port").(int), Protected: get("protected").(bool), Size: get("size").(int), Zone: get("zone").(string),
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

func (s bareServer) GetResourceIdentitySchemas(context.Context, *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	byID := &tfprotov5.ResourceIdentitySchema{IdentityAttributes: []*tfprotov5.ResourceIdentitySchemaAttribute{{Name: "id", Type: tftypes.String, RequiredForImport: true}}}
	return &tfprotov5.GetResourceIdentitySchemasResponse{
		IdentitySchemas: when(s.api.identities, map[string]*tfprotov5.ResourceIdentitySchema{typeName: byID}),
	}, nil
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
	imported := &tfprotov5.ImportedResource{TypeName: typeName, State: must(s.api.read(ctx, netID(req.ID))).encode()}
	imported.Private = []byte(storedPrivate(netID(req.ID)))
	return &tfprotov5.ImportResourceStateResponse{ImportedResources: []*tfprotov5.ImportedResource{imported}}, nil
}

func (s bareServer) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	id := decode(req.CurrentState).ID
	if s.api.identities && (!reflect.DeepEqual(req.CurrentIdentity, id.identity()) || string(req.Private) != storedPrivate(id)) {
		s.api.blindReads.Store(requestOf(ctx), true)
		return &tfprotov5.ReadResourceResponse{NewState: net{}.encode()}, nil
	}
	state, err := s.api.read(ctx, id)
	return &tfprotov5.ReadResourceResponse{NewState: state.encode(), Private: req.Private, NewIdentity: req.CurrentIdentity, Diagnostics: diagnosticsOf(err)}, nil
}

func (bareServer) PlanResourceChange(_ context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	prior, next := decode(req.PriorState), decode(req.ProposedNewState)
	resp := &tfprotov5.PlanResourceChangeResponse{PlannedState: req.ProposedNewState, PlannedPrivate: req.PriorPrivate}
	if !prior.exists() {
		resp.PlannedState = next.withID(unknown).encode()
	} else if next.exists() && next.Zone != prior.Zone {
		resp.RequiresReplace = []*tftypes.AttributePath{tftypes.NewAttributePath().WithAttributeName("zone")}
	}
	return resp, nil
}

func (s bareServer) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	state, err := s.api.write(ctx, decode(req.PriorState), decode(req.PlannedState))
	return &tfprotov5.ApplyResourceChangeResponse{NewState: state.encode(), Diagnostics: diagnosticsOf(err)}, nil
}

func diagnosticsOf(err error) []*tfprotov5.Diagnostic {
	if err == nil {
		return nil
	}
	return []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: err.Error()}}
}
