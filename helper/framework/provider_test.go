package framework_test

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/action"
	actionschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	ephemeralschema "github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// The types of every class share one name, so that no check can pass for that of another class.
const thing = "test_thing"

type (
	attributes = map[string]resourceschema.Attribute
	blocks     = map[string]resourceschema.Block
	object     = map[string]any
)

// roles are the provider's meta.
var roles = &validation.Kind[string]{
	Name: "role",
	List: func(_ context.Context, meta any) ([]string, error) { return meta.([]string), nil },
}

var roleExists = []validator.String{framework.Check(roles.Exists())}

// testProvider has one type of each class. All but the resource have one attribute, "role", as
// the provider block has.
type testProvider struct {
	resource resourceschema.Schema
	// role holds the validators of "role".
	role []validator.String
	// checks, if set, is the PreflightChecks of every type and of the provider.
	checks func(class string) preflight.Checks
}

func (p testProvider) unwrapped() tfprotov6.ProviderServer { return providerserver.NewProtocol6(p)() }

func (p testProvider) server() tfprotov6.ProviderServer {
	return preflight.Wrap6(p.unwrapped(), framework.Config(p))
}

func (p testProvider) verify() error { return preflight.Verify6(p.unwrapped(), framework.Config(p)) }

func (p testProvider) checksOf(class string) preflight.Checks {
	if p.checks == nil {
		return preflight.Checks{}
	}
	return p.checks(class)
}

func (p testProvider) PreflightChecks(context.Context) preflight.Checks {
	return p.checksOf("provider")
}

func (testProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "test"
}

func (p testProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"role": providerschema.StringAttribute{Optional: true, Validators: p.role}}
}

func (testProvider) Configure(ctx context.Context, _ provider.ConfigureRequest, _ *provider.ConfigureResponse) {
	preflight.SetMeta(ctx, []string{"admin", "reader", "loud"})
}

func (p testProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return testResource{p} }}
}

func (p testProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return testDataSource{p} }}
}

func (p testProvider) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{func() ephemeral.EphemeralResource { return testEphemeral{p} }}
}

func (p testProvider) Actions(context.Context) []func() action.Action {
	return []func() action.Action{func() action.Action { return testAction{p} }}
}

type testResource struct{ p testProvider }

func (r testResource) PreflightChecks(context.Context) preflight.Checks {
	return r.p.checksOf("resource")
}

func (testResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_thing"
}

func (r testResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.p.resource
}

func (testResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
	if req.Plan.Schema.GetAttributes()["id"] != nil {
		resp.Diagnostics = resp.State.SetAttribute(ctx, path.Root("id"), "1")
	}
}

func (testResource) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (testResource) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (testResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

type testDataSource struct{ p testProvider }

func (d testDataSource) PreflightChecks(context.Context) preflight.Checks {
	return d.p.checksOf("data")
}

func (testDataSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_thing"
}

func (d testDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{"role": dataschema.StringAttribute{Optional: true, Validators: d.p.role}}
}

func (testDataSource) Read(context.Context, datasource.ReadRequest, *datasource.ReadResponse) {}

type testEphemeral struct{ p testProvider }

func (e testEphemeral) PreflightChecks(context.Context) preflight.Checks {
	return e.p.checksOf("ephemeral")
}

func (testEphemeral) Metadata(_ context.Context, req ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_thing"
}

func (e testEphemeral) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema.Attributes = map[string]ephemeralschema.Attribute{"role": ephemeralschema.StringAttribute{Optional: true, Validators: e.p.role}}
}

// Open says that it ran, if the role starts with "loud".
func (testEphemeral) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	var role string
	resp.Diagnostics = req.Config.GetAttribute(ctx, path.Root("role"), &role)
	if strings.HasPrefix(role, "loud") {
		resp.Diagnostics.AddWarning("it was opened", "")
	}
}

type testAction struct{ p testProvider }

func (a testAction) PreflightChecks(context.Context) preflight.Checks { return a.p.checksOf("action") }

func (testAction) Metadata(_ context.Context, req action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_thing"
}

func (a testAction) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema.Attributes = map[string]actionschema.Attribute{"role": actionschema.StringAttribute{Optional: true, Validators: a.p.role}}
}

func (testAction) Invoke(_ context.Context, _ action.InvokeRequest, resp *action.InvokeResponse) {
	resp.SendProgress(action.InvokeProgressEvent{Message: "the action ran"})
}

// withAttributes returns a provider whose resource has the attributes.
func withAttributes(all attributes) testProvider {
	return testProvider{resource: resourceschema.Schema{Attributes: all}}
}

func text(validators ...validator.String) resourceschema.StringAttribute {
	return resourceschema.StringAttribute{Optional: true, Validators: validators}
}
