package lookups

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// frameworkProvider may lack test_server, or all the other types, to be one half of a mux.
type frameworkProvider struct {
	api               *api
	noServer, noReads bool
	more              []resource.Resource
}

func (frameworkProvider) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
}
func (frameworkProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}
func (frameworkProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (p frameworkProvider) Resources(context.Context) (all []func() resource.Resource) {
	resources := p.more
	if !p.noServer {
		resources = append(resources, frameworkServer())
	}
	if !p.noReads {
		resources = append(resources, frameworkSubnet(p.api), frameworkRoute(p.api))
	}
	for _, r := range resources {
		all = append(all, func() resource.Resource { return r })
	}
	return all
}

func (p frameworkProvider) DataSources(context.Context) []func() datasource.DataSource {
	if p.noReads {
		return nil
	}
	return []func() datasource.DataSource{
		func() datasource.DataSource { return frameworkFinder{p.api} },
		func() datasource.DataSource { return frameworkListing{p.api} },
	}
}

// frameworkResource panics if it is asked to write.
type frameworkResource struct {
	resource.Resource
	name   string
	schema schema.Schema
	read   func(context.Context, resource.ReadRequest, *resource.ReadResponse)
}

func (r frameworkResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.name
}

func (r frameworkResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

func (r frameworkResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.read(ctx, req, resp)
}

// frameworkAnswer ends a read with what the API has said.
func frameworkAnswer(ctx context.Context, state *tfsdk.State, diags *diag.Diagnostics, found bool, err error) {
	if err != nil {
		diags.AddWarning("Old API", "")
		diags.AddError("Cannot read", err.Error())
	} else if !found {
		state.RemoveResource(ctx)
	}
}

func frameworkServer() resource.Resource {
	return frameworkResource{name: "test_server", schema: schema.Schema{Attributes: map[string]schema.Attribute{
		"region": schema.StringAttribute{Optional: true}, "subnet": schema.StringAttribute{Optional: true}, "number": schema.Int64Attribute{Optional: true},
	}}, read: func(context.Context, resource.ReadRequest, *resource.ReadResponse) {}}
}

func frameworkSubnet(a *api) resource.Resource {
	return frameworkResource{
		name: "test_subnet",
		schema: schema.Schema{
			Version: 1,
			Attributes: map[string]schema.Attribute{
				"id":     schema.StringAttribute{Computed: true},
				"name":   schema.StringAttribute{Required: true},
				"region": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("one")},
				"token":  schema.StringAttribute{Computed: true, Sensitive: true},
			},
			Blocks: map[string]schema.Block{"rule": schema.ListNestedBlock{}},
		},
		read: func(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
			var m struct {
				ID     types.String `tfsdk:"id"`
				Name   types.String `tfsdk:"name"`
				Region types.String `tfsdk:"region"`
				Token  types.String `tfsdk:"token"`
				Rules  types.List   `tfsdk:"rule"`
			}
			resp.Diagnostics = append(req.State.Get(ctx, &m), resp.State.SetAttribute(ctx, path.Root("token"), token)...)
			name := m.ID
			if !m.Name.IsNull() {
				name = m.Name
			}
			if name.ValueString() == "leaks" {
				resp.Diagnostics.AddError("Cannot read", "bad token "+token)
				return
			}
			found, err := a.has(ctx, m.Region.ValueString(), name.ValueString())
			frameworkAnswer(ctx, &resp.State, &resp.Diagnostics, found, err)
		},
	}
}

type identified struct{ frameworkResource }

func (identified) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{
		"route": identityschema.StringAttribute{RequiredForImport: true}, "region": identityschema.StringAttribute{OptionalForImport: true},
	}
}

func frameworkRoute(a *api) resource.Resource {
	return identified{frameworkResource{
		name:   "test_route",
		schema: schema.Schema{Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}}},
		read: func(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
			var m struct {
				Route  types.String `tfsdk:"route"`
				Region types.String `tfsdk:"region"`
			}
			resp.Diagnostics = req.Identity.Get(ctx, &m)
			region := cmp.Or(m.Region.ValueString(), "one")
			found, err := a.has(ctx, region, m.Route.ValueString())
			if found {
				resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("region"), region)...)
			}
			frameworkAnswer(ctx, &resp.State, &resp.Diagnostics, found, err)
		},
	}}
}

// frameworkFinder has no id.
type frameworkFinder struct{ api *api }

type finderModel struct {
	Name    types.String `tfsdk:"name"`
	Region  types.String `tfsdk:"region"`
	Number  types.Int64  `tfsdk:"number"`
	Token   types.String `tfsdk:"token"`
	Filters []struct {
		Values []string `tfsdk:"values"`
	} `tfsdk:"filter"`
}

func (frameworkFinder) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "test_subnet"
}

func (frameworkFinder) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{
		"name": dataschema.StringAttribute{Optional: true}, "region": dataschema.StringAttribute{Optional: true},
		"number": dataschema.Int64Attribute{Optional: true}, "token": dataschema.StringAttribute{Computed: true, Sensitive: true},
	}
	resp.Schema.Blocks = map[string]dataschema.Block{"filter": dataschema.SetNestedBlock{NestedObject: dataschema.NestedBlockObject{
		Attributes: map[string]dataschema.Attribute{"values": dataschema.ListAttribute{Required: true, ElementType: types.StringType}},
	}}}
}

func (frameworkFinder) ValidateConfig(ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	var m finderModel
	resp.Diagnostics = req.Config.Get(ctx, &m)
	if strings.Contains(m.Name.ValueString(), " ") {
		resp.Diagnostics.AddError("Invalid name", "expected it to not contain any spaces")
	}
}

func (f frameworkFinder) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var m finderModel
	resp.Diagnostics = req.Config.Get(ctx, &m)
	name := cmp.Or(m.Name.ValueString(), strconv.FormatInt(m.Number.ValueInt64(), 10))
	for _, filter := range m.Filters {
		name = filter.Values[0]
	}
	if name == "ends-early" {
		return
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("token"), token)...)
	found, err := f.api.has(ctx, regionOf(m.Region), name)
	frameworkAnswer(ctx, &resp.State, &resp.Diagnostics, found, err)
}

// regionOf tells null from "".
func regionOf(configured types.String) string {
	if configured.IsNull() {
		return "one"
	}
	return configured.ValueString()
}

type frameworkListing struct{ api *api }

type listed struct {
	Name   string `tfsdk:"name"`
	Number int64  `tfsdk:"number"`
}

func (frameworkListing) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "test_subnets"
}

func (frameworkListing) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	element := dataschema.NestedAttributeObject{Attributes: map[string]dataschema.Attribute{
		"name": dataschema.StringAttribute{Computed: true}, "number": dataschema.Int64Attribute{Computed: true},
	}}
	resp.Schema.Attributes = map[string]dataschema.Attribute{
		"region":  dataschema.StringAttribute{Optional: true},
		"tokens":  dataschema.SetAttribute{Computed: true, Sensitive: true, ElementType: types.StringType},
		"subnets": dataschema.MapAttribute{Computed: true, ElementType: element.Type()},
	}
}

func (f frameworkListing) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var region types.String
	resp.Diagnostics = req.Config.GetAttribute(ctx, path.Root("region"), &region)
	all, err := f.api.list(ctx, regionOf(region))
	byPosition := map[string]listed{}
	for i, s := range all {
		byPosition[strconv.Itoa(i)] = listed{s.name, int64(s.number)}
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("subnets"), byPosition)...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("tokens"), []string{token})...)
	frameworkAnswer(ctx, &resp.State, &resp.Diagnostics, all != nil, err)
}
