package dropin_test

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	frameworkresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-mux/tf6muxserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/acctest/harnesstest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

// framework is the Plugin Framework half of a provider. As is usual, it borrows
// the client of the SDK half when it is configured.
type framework struct {
	primary *schema.Provider
	seen    string
}

func (*framework) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "acme"
}
func (*framework) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}
func (*framework) Resources(context.Context) []func() frameworkresource.Resource            { return nil }

func (f *framework) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
	f.seen = fmt.Sprint(f.primary.Meta(), " ", f.primary.TerraformVersion)
}

func (f *framework) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return seenSource{f} }}
}

type seenSource struct{ provider *framework }

func (seenSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "acme_seen"
}

func (seenSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{"id": dataschema.StringAttribute{Computed: true}}
}

func (s seenSource) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.Diagnostics = resp.State.SetAttribute(ctx, path.Root("id"), s.provider.seen)
}

var (
	retiring = regexp.MustCompile("retiring soon")
	// Terraform quotes the attribute's line only if the error kept its path.
	forbiddenAtName = regexp.MustCompile(`(?s)Error: forbidden.*\d+:\s+name = "bad"`)
)

func TestMux(t *testing.T) {
	clitest.Setup(t)
	ctx := t.Context()
	mux5 := func() (server, error) {
		p := harnesstest.Provider()
		return tf5muxserver.NewMuxServer(ctx, p.GRPCProvider, providerserver.NewProtocol5(&framework{primary: p}))
	}
	mux6 := func() (tfprotov6.ProviderServer, error) {
		p := harnesstest.Provider()
		upgraded, err := tf5to6server.UpgradeServer(ctx, p.GRPCProvider)
		if err != nil {
			return nil, err
		}
		return tf6muxserver.NewMuxServer(ctx, func() tfprotov6.ProviderServer { return upgraded }, providerserver.NewProtocol6(&framework{primary: p}))
	}
	for name, c := range map[string]resource.TestCase{
		"protocol 5": {ProtoV5ProviderFactories: map[string]func() (server, error){"acme": mux5}},
		"protocol 6": {ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){"acme": mux6}},
	} {
		c.Steps = []resource.TestStep{
			{Config: harnesstest.Config("bad"), ExpectError: forbiddenAtName},
			{
				Config:        harnesstest.Config("old") + `data "acme_seen" "a" {}`,
				ExpectWarning: retiring,
				Check:         resource.TestMatchResourceAttr("data.acme_seen.a", "id", regexp.MustCompile(`^client 1\.\d+`)),
			},
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			resource.UnitTest(t, c)
		})
	}
}

func TestOneResourceAtATime(t *testing.T) {
	clitest.Setup(t)
	wrapped := func(settings schema.Settings) map[string]func() (server, error) {
		return serving(func() server {
			p := onSDK()
			p.ConfigureContextFunc = func(context.Context, *sdk.ResourceData) (any, diag.Diagnostics) { return harnesstest.Meta, nil }
			p.ResourcesMap["acme_thing"] = harnesstest.Provider().ResourcesMap["acme_thing"].SDK()
			return schema.Wrap(p, settings)
		})
	}
	resource.ParallelTest(t, resource.TestCase{IsUnitTest: true, Steps: []resource.TestStep{
		{ProtoV5ProviderFactories: wrapped(schema.Settings{}), Config: harnesstest.Config("bad"), ExpectError: forbiddenAtName},
		{
			ProtoV5ProviderFactories: wrapped(schema.Settings{Mode: "warn"}),
			Config:                   harnesstest.Config("bad"),
			PlanOnly:                 true,
			ExpectNonEmptyPlan:       true,
			ExpectWarning:            regexp.MustCompile("forbidden"),
		},
		{
			ProtoV5ProviderFactories: wrapped(schema.Settings{}),
			Config:                   harnesstest.Config("old") + `data "acme_region" "a" {}`,
			ExpectWarning:            retiring,
			Check:                    resource.TestCheckResourceAttr("data.acme_region.a", "id", harnesstest.Meta),
		},
	}})
}

// Both harnesses register -sweep, and a binary with the two panics as it starts.
func TestNoPackageImportsBothHarnesses(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-e", "-test", "-f", "{{.ImportPath}} {{.Deps}}", "../../...").Output()
	if err != nil {
		t.Fatal(err)
	}
	seen := 0
	for line := range strings.Lines(string(out)) {
		harnesses := regexp.MustCompile(`terraform-plugin-(sdk/v2|testing)/helper/resource[] ]`).FindAllString(line, -1)
		if seen += len(harnesses); len(harnesses) > 1 {
			t.Errorf("%s imports both", strings.Fields(line)[0])
		}
	}
	if seen == 0 {
		t.Error("no package imports a harness")
	}
}
