package oracle_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
)

const endpointVariable = "WALK_ENDPOINT"

func TestMain(m *testing.M) {
	serve := func() {
		plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: func() tfprotov5.ProviderServer { return preflight.Wrap5(muxed()) }})
	}
	clitest.Main(m, clitest.Providers{"walk": serve, "other": serveOther, "slow": fronts.ServeSlow})
}

func TestProviderIsValid(t *testing.T) {
	if err := sdkProvider(checksByKind()).InternalValidate(); err != nil {
		t.Error(err)
	}
	if err := preflight.Verify5(muxed()); err != nil {
		t.Error(err)
	}
}

// muxed returns both halves of the provider, and the checks of the Framework half.
func muxed() (tfprotov5.ProviderServer, preflight.Config) {
	checks := checksByKind()
	mux, err := tf5muxserver.NewMuxServer(context.Background(), sdkProvider(checks).GRPCProvider, providerserver.NewProtocol5(frameworkProvider{}))
	if err != nil {
		panic(err)
	}
	byType := map[string]preflight.Checks{}
	for _, k := range kinds {
		byType[k.frameworkType] = checks[k.name]
	}
	return mux.ProviderServer(), preflight.Config{Resources: byType}
}
