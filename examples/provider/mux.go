package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

// Server returns the whole provider. The wrapper goes around the mux, so that each half knows what
// the other plans.
func Server() tfprotov5.ProviderServer { return preflight.Wrap5(mux(), config()) }

// config has the checks of the Framework half. The SDKv2 half brings its own.
func config() preflight.Config {
	c := framework.Config(frameworkHalf{})
	c.Settings = settings
	return c
}

func mux() tfprotov5.ProviderServer {
	server, err := tf5muxserver.NewMuxServer(context.Background(), New().GRPCProvider, providerserver.NewProtocol5(frameworkHalf{}))
	if err != nil {
		panic(err) // It only collects the halves.
	}
	return server.ProviderServer()
}
