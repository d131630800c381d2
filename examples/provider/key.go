package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
)

// key is a Framework resource. Its checks cross the halves both ways: a key's owner is a role of the
// SDKv2 half, whose instances name keys.
type key struct{ client *api.Client }

type keyModel struct {
	Name  string `tfsdk:"name"`
	Owner string `tfsdk:"owner"`
}

func (m keyModel) object() api.Object {
	return api.Object{Name: m.Name, Fields: map[string]any{"owner": m.Owner}}
}

func (*key) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_key"
}

func (*key) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name": schema.StringAttribute{
			Required:      true,
			PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
			Validators:    []validator.String{framework.Validator{Provides: "key"}, framework.Check(keys.Available())},
		},
		"owner": schema.StringAttribute{
			Required:   true,
			Validators: []validator.String{framework.Check(roles.Exists())},
		},
	}
}

func (k *key) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	k.client, _ = req.ProviderData.(*api.Client) // nil until the provider is configured
}

func (k *key) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m keyModel
	resp.Diagnostics = req.Plan.Get(ctx, &m)
	if err := k.client.Create(ctx, api.Keys, m.object()); err != nil {
		resp.Diagnostics.AddError("Creating the key failed", err.Error())
		return
	}
	resp.State.Raw = req.Plan.Raw
}

func (k *key) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m keyModel
	resp.Diagnostics = req.State.Get(ctx, &m)
	switch object, err := k.client.Get(ctx, api.Keys, m.Name); {
	case api.IsNotFound(err):
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.AddError("Reading the key failed", err.Error())
	default:
		m.Owner, _ = object.Fields["owner"].(string)
		resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
	}
}

func (k *key) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var m keyModel
	resp.Diagnostics = req.Plan.Get(ctx, &m)
	if err := k.client.Update(ctx, api.Keys, m.object()); err != nil {
		resp.Diagnostics.AddError("Updating the key failed", err.Error())
		return
	}
	resp.State.Raw = req.Plan.Raw
}

func (k *key) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m keyModel
	resp.Diagnostics = req.State.Get(ctx, &m)
	if err := k.client.Delete(ctx, api.Keys, m.Name); err != nil && !api.IsNotFound(err) {
		resp.Diagnostics.AddError("Deleting the key failed", err.Error())
	}
}
