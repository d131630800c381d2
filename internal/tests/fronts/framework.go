package fronts

import (
	"context"
	"math/big"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

type frameworkProvider struct{ Provider }

func (frameworkProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
}

func (p frameworkProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{}
	for _, name := range p.Arguments {
		resp.Schema.Attributes[name] = providerschema.StringAttribute{Optional: true}
	}
}

func (p frameworkProvider) Configure(ctx context.Context, _ provider.ConfigureRequest, _ *provider.ConfigureResponse) {
	preflight.SetMeta(ctx, p.Meta)
}

func (p frameworkProvider) Resources(context.Context) (all []func() resource.Resource) {
	for name, t := range p.Types {
		if !t.ReadOnly {
			all = append(all, func() resource.Resource { return frameworkResource{name, t, p.Store} })
		}
	}
	return all
}

func (p frameworkProvider) DataSources(context.Context) (all []func() datasource.DataSource) {
	for name, t := range p.Types {
		if t.ReadOnly {
			all = append(all, func() datasource.DataSource { return frameworkDataSource{name, t} })
		}
	}
	return all
}

// frameworkDataSource has only strings.
type frameworkDataSource struct {
	name string
	Type
}

func (d frameworkDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = d.name
}

func (d frameworkDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{}
	for name, s := range d.Attributes {
		resp.Schema.Attributes[name] = dataschema.StringAttribute{Optional: true, Sensitive: s.Sensitive}
	}
}

func (frameworkDataSource) Read(context.Context, datasource.ReadRequest, *datasource.ReadResponse) {}

type frameworkResource struct {
	name string
	Type
	store Store
}

func (r frameworkResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.name
}

func (r frameworkResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = frameworkSchema(r.Attributes)
}

func (r frameworkResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	next := objectOf(req.Plan.Raw)
	if !failed(&resp.Diagnostics, r.store.Write(ctx, r.name, Object{}, next)) {
		resp.State.Raw = withoutUnknowns(req.Plan.Raw)
		resp.Diagnostics = resp.State.SetAttribute(ctx, path.Root("id"), "id-"+next.Name)
	}
	if r.Private {
		resp.Diagnostics.Append(resp.Private.SetKey(ctx, "created", []byte("true"))...)
	}
}

func (r frameworkResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	name := objectOf(req.State.Raw).Name
	if found, err := r.store.Has(ctx, r.name, name); failed(&resp.Diagnostics, err) {
		return
	} else if !found {
		resp.State.RemoveResource(ctx)
		return
	}
	drift, err := r.drift(ctx, name)
	failed(&resp.Diagnostics, err)
	for attribute, v := range drift {
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(attribute), v)...)
	}
}

func (r frameworkResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if !failed(&resp.Diagnostics, r.store.Write(ctx, r.name, objectOf(req.State.Raw), objectOf(req.Plan.Raw))) {
		resp.State.Raw = withoutUnknowns(req.Plan.Raw)
	}
}

func (r frameworkResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	failed(&resp.Diagnostics, r.store.Write(ctx, r.name, objectOf(req.State.Raw), Object{}))
}

func (frameworkResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resp.Diagnostics = append(resp.State.SetAttribute(ctx, path.Root("name"), req.ID), resp.State.SetAttribute(ctx, path.Root("id"), "id-"+req.ID)...)
}

func (r frameworkResource) MoveState(context.Context) []resource.StateMover {
	source := frameworkSchema(r.Attributes)
	return []resource.StateMover{{
		SourceSchema: &source,
		StateMover: func(_ context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
			if req.SourceState != nil {
				resp.TargetState.Raw = req.SourceState.Raw
			}
		},
	}}
}

func failed(diags *diag.Diagnostics, err error) bool {
	if err != nil {
		diags.AddError(err.Error(), "")
	}
	return err != nil
}

func objectOf(state tftypes.Value) (o Object) {
	var attributes map[string]tftypes.Value
	var size big.Float
	must(0, state.As(&attributes))
	must(0, attributes["name"].As(&o.Name))
	if v, ok := attributes["size"]; ok {
		must(0, v.As(&size))
	}
	whole, _ := size.Int64()
	o.Size = int(whole)
	return o
}

func withoutUnknowns(planned tftypes.Value) tftypes.Value {
	return must(tftypes.Transform(planned, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if !v.IsKnown() {
			return tftypes.NewValue(v.Type(), nil), nil
		}
		return v, nil
	}))
}
