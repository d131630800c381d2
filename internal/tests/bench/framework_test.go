package bench_test

import (
	"context"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// BenchmarkFrameworkStartUp starts a provider of 1,500 resources with 50 attributes and 5 checks each,
// with framework.Config and unwrapped. For one plan, Terraform starts a provider three times: to read
// its schema, to validate and to plan. The last two go as far as the first resource.
func BenchmarkFrameworkStartUp(b *testing.B) {
	attributes := rig.Config{}
	for _, name := range attributeNames {
		attributes[name] = cty.StringVal("admin")
	}
	object := cty.ObjectVal(attributes)
	config, none := rig.Encode(b, object), rig.Encode(b, cty.NullVal(object.Type()))
	block := rig.Encode(b, cty.ObjectVal(rig.Config{"token": cty.StringVal("a-secret")}))

	type process func(*testing.B, tfprotov5.ProviderServer)
	validates := func(b *testing.B, server tfprotov5.ProviderServer) {
		prepared, err := server.PrepareProviderConfig(b.Context(), &tfprotov5.PrepareProviderConfigRequest{Config: block})
		if err != nil || len(prepared.Diagnostics) > 0 {
			b.Fatal(err, prepared)
		}
		validated, err := server.ValidateResourceTypeConfig(b.Context(), &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: typeNames[0], Config: config})
		if err != nil || len(validated.Diagnostics) > 0 {
			b.Fatal(err, validated)
		}
	}
	plans := func(b *testing.B, server tfprotov5.ProviderServer) {
		configured, err := server.ConfigureProvider(b.Context(), &tfprotov5.ConfigureProviderRequest{Config: block})
		if err != nil || len(configured.Diagnostics) > 0 {
			b.Fatal(err, configured)
		}
		validates(b, server)
		plan(b, &rig.Rig{Server: server}, &tfprotov5.PlanResourceChangeRequest{TypeName: typeNames[0], Config: config, ProposedNewState: config, PriorState: none})
	}

	for _, c := range []struct {
		name      string
		describe  bool
		processes []process
	}{
		{"schema", false, []process{start}},
		{"validate", false, []process{validates}},
		{"plan", false, []process{plans}},
		{"all", false, []process{start, validates, plans}},
		{"all,described", true, []process{start, validates, plans}},
	} {
		b.Run("process="+c.name, func(b *testing.B) {
			unwrapped := providerserver.NewProtocol5(largeFramework{})
			wrapped := func() tfprotov5.ProviderServer {
				checks := framework.Config(largeFramework{})
				checks.Settings.Describe = c.describe
				return preflight.Wrap5(unwrapped(), checks)
			}
			run := func(newServer func() tfprotov5.ProviderServer) func() {
				return func() {
					for _, work := range c.processes {
						work(b, newServer())
					}
				}
			}
			versus(b, run(unwrapped), run(wrapped))
		})
	}
}

type largeFramework struct{}

func (largeFramework) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {
}

func (largeFramework) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"token": providerschema.StringAttribute{Optional: true, Sensitive: true}}
}

func (largeFramework) Configure(ctx context.Context, _ provider.ConfigureRequest, _ *provider.ConfigureResponse) {
	preflight.SetMeta(ctx, rig.Meta)
}

func (largeFramework) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (largeFramework) Resources(context.Context) (all []func() resource.Resource) {
	for _, name := range typeNames {
		all = append(all, func() resource.Resource { return largeResource(name) })
	}
	return all
}

// largeResource is its type name. It is only ever planned.
type largeResource string

var accepts validation.Check[string] = func(context.Context, string, any) error { return nil }

func (r largeResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = string(r)
}

func (largeResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = make(map[string]schema.Attribute, len(attributeNames))
	for i, name := range attributeNames {
		attribute := schema.StringAttribute{Optional: true}
		if i < 5 {
			attribute.Validators = []validator.String{framework.Check(accepts)}
		}
		resp.Schema.Attributes[name] = attribute
	}
}

func (largeResource) Create(context.Context, resource.CreateRequest, *resource.CreateResponse) {}
func (largeResource) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (largeResource) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}
func (largeResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
