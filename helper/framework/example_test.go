package framework_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	pfschema "github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleCheck() {
	role := &validation.Kind[string]{
		Name: "role",
		List: func(context.Context, any) ([]string, error) { return []string{"admin"}, nil },
	}
	p := acme{bucket{attributes: map[string]schema.Attribute{
		"owner": schema.StringAttribute{Required: true, Validators: []validator.String{framework.Check(role.Exists())}},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Server6:  preflight.Wrap6(providerserver.NewProtocol6(p)(), framework.Config(p)),
		Resource: "acme_bucket",
		Config:   map[string]any{"owner": "amdin"},
	}))
	// Output: [error at owner: role "amdin" does not exist] <nil>
}

// Provides marks the name of the resource's own object.
func ExampleValidator() {
	buckets := &validation.Kind[string]{
		Name: "bucket",
		List: func(context.Context, any) ([]string, error) { return []string{"logs"}, nil },
	}
	p := acme{bucket{attributes: map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true, Validators: []validator.String{
			framework.Validator{Provides: "bucket", NetworkValidators: []pfschema.NetworkValidator{buckets.Available()}},
		}},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Server6:  preflight.Wrap6(providerserver.NewProtocol6(p)(), framework.Config(p)),
		Resource: "acme_bucket",
		Config:   map[string]any{"name": "logs"},
	}))
	// Output: [error at name: bucket "logs" already exists] <nil>
}

// A unit test verifies what Config has collected.
func ExampleConfig() {
	owner := framework.Check(validation.Check[string](func(context.Context, string, any) error { return nil }))
	p := acme{bucket{attributes: map[string]schema.Attribute{
		"owner": schema.StringAttribute{Computed: true, Validators: []validator.String{owner}},
	}}}
	fmt.Println(preflight.Verify6(providerserver.NewProtocol6(p)(), framework.Config(p)))
	// Output: resource acme_bucket: owner is only computed, so its checks would never run
}

// In the model, an unset attribute differs from false.
func ExamplePlanned() {
	type bucketModel struct {
		Versioned types.Bool `tfsdk:"versioned"`
	}
	staysVersioned := func(ctx context.Context, in pfschema.RuleInput, _ any) error {
		prior, err := framework.Prior[bucketModel](ctx, in)
		if err != nil {
			return err
		}
		planned, err := framework.Planned[bucketModel](ctx, in)
		if err != nil {
			return err
		}
		if prior.Versioned.ValueBool() && planned.Versioned.Equal(types.BoolValue(false)) {
			return in.Blame("versioned", errors.New("versioning cannot be switched off"))
		}
		return nil
	}
	p := acme{bucket{
		attributes: map[string]schema.Attribute{"versioned": schema.BoolAttribute{Optional: true}},
		rules:      []pfschema.Rule{{Name: "stays_versioned", On: pfschema.OnUpdate, Check: staysVersioned}},
	}}
	for _, versioned := range []any{nil, false} {
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Server6:  preflight.Wrap6(providerserver.NewProtocol6(p)(), framework.Config(p)),
			Resource: "acme_bucket",
			State:    map[string]any{"versioned": true},
			Config:   map[string]any{"versioned": versioned},
		}))
	}
	// Output:
	// [] <nil>
	// [error at versioned: versioning cannot be switched off] <nil>
}

// acme is a Framework provider with one resource.
type acme struct{ bucket bucket }

func (acme) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "acme"
}

func (acme) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (acme) Configure(ctx context.Context, _ provider.ConfigureRequest, _ *provider.ConfigureResponse) {
	preflight.SetMeta(ctx, "the API client")
}

func (p acme) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.bucket }}
}

func (acme) DataSources(context.Context) []func() datasource.DataSource { return nil }

// bucket is only ever planned.
type bucket struct {
	attributes map[string]schema.Attribute
	rules      []pfschema.Rule
}

func (bucket) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "acme_bucket"
}

func (b bucket) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = b.attributes
}

func (b bucket) PreflightChecks(context.Context) preflight.Checks {
	return preflight.Checks{Rules: b.rules}
}

func (bucket) Create(context.Context, resource.CreateRequest, *resource.CreateResponse) {}
func (bucket) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (bucket) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}
func (bucket) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
