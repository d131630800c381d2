package provider

import (
	"cmp"
	"context"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

// frameworkHalf is an ordinary Framework provider, but for one line in Configure.
type frameworkHalf struct{}

func (frameworkHalf) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "example"
}

// A mux wants the same provider block from both halves.
func (frameworkHalf) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"endpoint": schema.StringAttribute{Optional: true},
		"region":   schema.StringAttribute{Optional: true},
	}
}

func (frameworkHalf) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var endpoint types.String
	resp.Diagnostics = req.Config.GetAttribute(ctx, path.Root("endpoint"), &endpoint)
	client := api.NewClient(cmp.Or(endpoint.ValueString(), os.Getenv("EXAMPLE_ENDPOINT")))
	resp.ResourceData = client
	preflight.SetMeta(ctx, client)
}

func (frameworkHalf) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return &key{} }}
}

func (frameworkHalf) DataSources(context.Context) []func() datasource.DataSource { return nil }
