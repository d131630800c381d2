package acceptance_test

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func TestMain(m *testing.M) {
	clitest.Main(m, clitest.Providers{"lab": serve, "cloud": serveCloud, "site": serveSite, "acme": serveAcme, "other": serveOther, "slow": fronts.ServeSlow})
}

// serve serves the provider, on the SDK's types if LAB_SDK says how.
func serve() {
	opts := &plugin.ServeOpts{ProviderFunc: provider}
	if how := os.Getenv("LAB_SDK"); how != "" {
		opts.GRPCProviderFunc = func() tfprotov5.ProviderServer { return sdkServer(how) }
	}
	plugin.Serve(opts)
}

// provider takes its author's settings from the environment: LAB_SETTINGS has
// them as JSON, and LAB_BIND ties them to the provider block.
func provider() *schema.Provider {
	p := &schema.Provider{
		Schema: attributes{
			"endpoint": text(),
			"region":   text(exists("region")),
			"token":    sensitive(text(careless("token"))),
			"password": sensitive(text()),
			"mode":     text(),
			"skip":     text(),
		},
		ConfigureProvider: configure,
		ResourcesMap: map[string]*schema.Resource{
			"lab_role": role(), "lab_database": database(), "lab_schema": databaseSchema(), "lab_grant": grant(),
			"lab_server": server(), "lab_probe": probe(), "lab_vault": vault(), "lab_words": words(),
			"lab_host": host(), "lab_shapes": shapes(), "lab_cluster": cluster(), "lab_replica": replica(),
			"lab_group":      role(), // a second type that provides roles
			"lab_validation": validation.Resource(map[string]validation.Check[string]{"image": exists("image")}),
		},
		DataSourcesMap: map[string]*schema.Resource{"lab_image": {
			Schema: attributes{
				"name": text(exists("image")), "owner": text(inRoleCatalog), "password": sensitive(text(careless("password"))),
			},
			ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				d.SetId("image")
				return nil
			},
		}},
	}
	if err := json.Unmarshal([]byte(cmp.Or(os.Getenv("LAB_SETTINGS"), "{}")), &p.Preflight); err != nil {
		panic(err)
	}
	if os.Getenv("LAB_BIND") != "" {
		p.Preflight.Bind = func(d *schema.ResourceData, s *schema.Settings) error {
			s.Mode = cmp.Or(d.Get("mode").(string), s.Mode)
			s.Skip = append(s.Skip, d.Get("skip").(string))
			return nil
		}
	}
	return p
}

// configure falls back on the environment, so the client works even while the
// block is unknown, and a check that ran then would be seen.
func configure(ctx context.Context, req schema.ConfigureProviderRequest, resp *schema.ConfigureProviderResponse) {
	d := req.ResourceData
	c := client(cmp.Or(d.Get("endpoint").(string), os.Getenv("LAB_ENDPOINT")))
	if c == "" {
		resp.Diagnostics = diag.Errorf("no endpoint to send the token %q to", d.Get("token"))
		return
	}
	if address, err := url.Parse(string(c)); err == nil && d.Get("password") != "" {
		address.User = url.UserPassword("lab", d.Get("password").(string))
		c = client(address.String())
	}
	_, err := c.do(ctx, request{Op: "hello"})
	resp.Meta, resp.Diagnostics = c, diag.FromErr(err)
}

func TestProviderIsValid(t *testing.T) {
	if err := provider().InternalValidate(); err != nil {
		t.Fatal(err)
	}
}
