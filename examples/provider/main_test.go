package provider_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/provider"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

func TestMain(m *testing.M) {
	clitest.Main(m, clitest.Providers{
		"example": func() { plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: provider.Server}) },
		"probe":   func() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: probe}) },
	})
}

func startAPI(t *testing.T) *api.Server {
	t.Helper()
	server, err := api.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

func testdata(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// workspace runs a configuration against the server, with real provider processes.
func workspace(t *testing.T, server *api.Server, config string) clitest.Workspace {
	t.Helper()
	return clitest.NewWorkspace(t, config).With("EXAMPLE_ENDPOINT=" + server.URL)
}
