package oracle_test

import (
	"context"
	"os"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

// frameworkProvider is the Plugin Framework half, whose checks the wrapper adds by path.
type frameworkProvider struct{}

func (frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "walk"
}

func (frameworkProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (frameworkProvider) Configure(ctx context.Context, _ provider.ConfigureRequest, _ *provider.ConfigureResponse) {
	preflight.SetMeta(ctx, client(os.Getenv(endpointVariable)))
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (frameworkProvider) Resources(context.Context) (all []func() resource.Resource) {
	for _, k := range kinds {
		all = append(all, func() resource.Resource { return frameworkResource{k, client(os.Getenv(endpointVariable))} })
	}
	return all
}

type frameworkResource struct {
	kind
	client client
}

func (r frameworkResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.frameworkType
}

func (r frameworkResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
	}
	for _, name := range r.attributes() {
		a := schema.StringAttribute{Optional: isOptional(name), Required: !isOptional(name)}
		if r.forcesNew(name) {
			a.PlanModifiers = []planmodifier.String{stringplanmodifier.RequiresReplace()}
		}
		resp.Schema.Attributes[name] = a
	}
	if r.sized {
		resp.Schema.Attributes["size"] = schema.Int64Attribute{Required: true}
	}
}

func (r frameworkResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	id, err := r.client.create(ctx, r.kind, r.values(ctx, tfsdk.State(req.Plan), &resp.Diagnostics))
	if succeeded(err, &resp.Diagnostics) {
		resp.State.Raw = req.Plan.Raw
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), id)...)
	}
}

func (r frameworkResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	v, err := r.client.read(ctx, r.kind, stringAt(ctx, req.State, "id", &resp.Diagnostics))
	if succeeded(err, &resp.Diagnostics) && v == nil {
		resp.State.RemoveResource(ctx)
	}
	for name, text := range v {
		var value any = text
		if name == "size" {
			value = v.Size()
		} else if text == "" {
			value = types.StringNull()
		}
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(name), value)...)
	}
}

func (r frameworkResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	diags := &resp.Diagnostics
	prior, planned := r.values(ctx, req.State, diags), r.values(ctx, tfsdk.State(req.Plan), diags)
	if succeeded(r.client.update(ctx, r.kind, stringAt(ctx, req.State, "id", diags), prior, planned), diags) {
		resp.State.Raw = req.Plan.Raw
	}
}

func (r frameworkResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	succeeded(r.client.delete(ctx, r.kind, stringAt(ctx, req.State, "id", &resp.Diagnostics)), &resp.Diagnostics)
}

func (frameworkResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func (r frameworkResource) values(ctx context.Context, s tfsdk.State, diags *diag.Diagnostics) values {
	v := values{}
	for _, name := range r.attributes() {
		if name == "size" {
			var size int
			diags.Append(s.GetAttribute(ctx, path.Root(name), &size)...)
			v[name] = strconv.Itoa(size)
		} else {
			v[name] = stringAt(ctx, s, name, diags)
		}
	}
	return v
}

// stringAt returns "" for null.
func stringAt(ctx context.Context, s tfsdk.State, name string, diags *diag.Diagnostics) string {
	var value types.String
	diags.Append(s.GetAttribute(ctx, path.Root(name), &value)...)
	return value.ValueString()
}

// succeeded adds any error to diags, with its text as the summary, as the SDK does.
func succeeded(err error, diags *diag.Diagnostics) bool {
	if err != nil {
		diags.AddError(err.Error(), "")
	}
	return err == nil
}
