package plugin_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/acctest/harnesstest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

func TestMain(m *testing.M) {
	clitest.Main(m, clitest.Providers{
		"acme": func() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: harnesstest.Provider}) },
		"both": func() {
			plugin.Serve(&plugin.ServeOpts{
				ProviderFunc: func() *schema.Provider { return &schema.Provider{} },
				GRPCProviderFunc: func() tfprotov5.ProviderServer {
					p := harnesstest.Provider()
					p.ResourcesMap["both_thing"] = p.ResourcesMap["acme_thing"]
					return p.GRPCProvider()
				},
			})
		},
	})
}

// Only the wrapped server can show a warning.
func TestServe(t *testing.T) {
	for _, provider := range []string{"acme", "both"} {
		config := strings.ReplaceAll(harnesstest.Config("old"), "acme", provider)
		got := clitest.NewWorkspace(t, config).MustRun("plan").Diagnostics
		if len(got) != 1 || got[0].Severity != "warning" || !strings.Contains(got[0].Summary+got[0].Detail, "retiring soon") {
			t.Errorf("%s: got %+v, want the check's warning", provider, got)
		}
	}
}

func TestDebugWithoutOptions(t *testing.T) {
	if _, _, err := plugin.DebugServe(t.Context(), nil); err == nil {
		t.Error("DebugServe returned no error")
	}
	if err := plugin.Debug(t.Context(), "acme", nil); err == nil {
		t.Error("Debug returned no error")
	}
}
