package gate_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The provider "vault" is a mux. Its two types manage the same objects, and have an identity. Their
// reads tell the API the identity and the private data that they were given.
const (
	inSDK       = "vault_safe"
	inFramework = "vault_box"
)

func TestMain(m *testing.M) { clitest.Main(m, clitest.Providers{"vault": serve}) }

func serve() {
	mux, err := tf5muxserver.NewMuxServer(context.Background(), sdkProvider().GRPCProvider, providerserver.NewProtocol5(frameworkProvider{}))
	if err != nil {
		panic(err)
	}
	checks := preflight.Checks{
		Attributes: map[string]preflight.Attribute{"name": {Provides: "safe", NetworkValidators: []schema.NetworkValidator{safes.Available()}}},
		Rules:      []schema.Rule{lockedInState},
	}
	if os.Getenv("VAULT_GUARD") == "api" {
		checks.Rules = []schema.Rule{lockedInAPI}
	}
	resources := map[string]preflight.Checks{inSDK: checks, inFramework: checks}
	if os.Getenv("VAULT_OWNER") == "a safe" {
		resources[inSDK] = preflight.Checks{
			Attributes: map[string]preflight.Attribute{"owner": {NetworkValidators: []schema.NetworkValidator{safes.Exists()}}},
		}
	}
	server := preflight.Wrap5(mux.ProviderServer(), preflight.Config{Meta: func() any { return "client" }, Resources: resources})
	if err := tf5server.Serve("vault", func() tfprotov5.ProviderServer { return server }); err != nil {
		panic(err)
	}
}

var safes = &validation.Kind[string]{Name: "safe", Find: func(ctx context.Context, _ any, names []string) (all []string, err error) {
	for _, name := range names {
		found, _, err := send(ctx, http.MethodGet, "/names/"+name)
		if err != nil {
			return nil, err
		}
		if found {
			all = append(all, name)
		}
	}
	return all, nil
}}

var lockedInState = schema.Rule{Name: "lock", On: schema.OnDelete | schema.OnReplace, Check: func(_ context.Context, in schema.RuleInput, _ any) error {
	if in.Prior("locked").(bool) {
		return fmt.Errorf("%s is locked", in.Prior("name"))
	}
	return nil
}}

var lockedInAPI = schema.Rule{
	Name: "lock", On: schema.OnDelete | schema.OnReplace, Inputs: []string{"name"},
	Check: func(ctx context.Context, in schema.RuleInput, _ any) error {
		_, locked, err := send(ctx, http.MethodGet, fmt.Sprint("/locks/", in.Get("name")))
		if locked {
			return fmt.Errorf("%s is locked", in.Get("name"))
		}
		return err
	},
}

func sdkProvider() *schema.Provider {
	identify := func(d *schema.ResourceData) (was any, err error) {
		identity, err := d.Identity()
		if err != nil {
			return nil, err
		}
		return identity.Get("name"), identity.Set("name", d.Id())
	}
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{inSDK: {
		Schema: map[string]*schema.Schema{
			"name":   {Type: schema.TypeString, Required: true, ForceNew: true},
			"owner":  {Type: schema.TypeString, Required: true, ForceNew: true},
			"locked": {Type: schema.TypeBool, Computed: true},
		},
		Identity: &schema.ResourceIdentity{SchemaFunc: func() map[string]*schema.Schema {
			return map[string]*schema.Schema{"name": {Type: schema.TypeString, RequiredForImport: true}}
		}},
		CreateContext: func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			d.SetId(d.Get("name").(string))
			_, _, err := send(ctx, http.MethodPut, fmt.Sprint("/safes/", d.Id(), "?owner=", d.Get("owner")))
			_, identityErr := identify(d)
			return diag.FromErr(errors.Join(err, identityErr, d.Set("locked", false)))
		},
		ReadContext: func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			identity, err := identify(d)
			if err != nil {
				return diag.FromErr(err)
			}
			found, locked, err := send(ctx, http.MethodGet, fmt.Sprint("/safes/", d.Id(), "?identity=", identity))
			if err != nil && os.Getenv("VAULT_READ") != "careless" {
				return diag.FromErr(err)
			}
			if !found {
				d.SetId("")
			}
			return diag.FromErr(d.Set("locked", locked))
		},
		Delete: func(d *schema.ResourceData, _ any) error { // it must ignore Ctrl-C
			_, _, err := send(context.Background(), http.MethodDelete, "/safes/"+d.Id())
			return err
		},
	}}}
}

type frameworkProvider struct{}

func (frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "vault"
}

func (frameworkProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (frameworkProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (frameworkProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return box{} }}
}

type box struct{}

type boxModel struct {
	Name   types.String `tfsdk:"name"`
	Owner  types.String `tfsdk:"owner"`
	Locked types.Bool   `tfsdk:"locked"`
}

func (box) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = inFramework
}

func (box) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	text := fwschema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
	resp.Schema.Attributes = map[string]fwschema.Attribute{"name": text, "owner": text, "locked": fwschema.BoolAttribute{Computed: true}}
}

func (box) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"name": identityschema.StringAttribute{RequiredForImport: true}}
}

func (box) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m boxModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...)
	if _, _, err := send(ctx, http.MethodPut, "/safes/"+m.Name.ValueString()+"?owner="+m.Owner.ValueString()); err != nil {
		resp.Diagnostics.AddError("creating", err.Error())
	}
	m.Locked = types.BoolValue(false)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("name"), m.Name)...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "ticket", []byte("7"))...)
}

func (box) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m boxModel
	var identity types.String
	resp.Diagnostics.Append(req.State.Get(ctx, &m)...)
	if req.Identity != nil && !req.Identity.Raw.IsNull() {
		resp.Diagnostics.Append(req.Identity.GetAttribute(ctx, path.Root("name"), &identity)...)
	}
	ticket, _ := req.Private.GetKey(ctx, "ticket")
	found, locked, err := send(ctx, http.MethodGet, fmt.Sprintf("/safes/%s?identity=%s&ticket=%s", m.Name.ValueString(), identity.ValueString(), ticket))
	switch {
	case err != nil:
		resp.Diagnostics.AddError("reading", err.Error())
	case !found:
		resp.State.RemoveResource(ctx)
	default:
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("locked"), locked)...)
		resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("name"), m.Name)...)
	}
}

func (box) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}

func (box) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m boxModel
	resp.Diagnostics.Append(req.State.Get(ctx, &m)...)
	if _, _, err := send(ctx, http.MethodDelete, "/safes/"+m.Name.ValueString()); err != nil {
		resp.Diagnostics.AddError("deleting", err.Error())
	}
}
