package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// The Framework's schemas have no place for checks, so they are declared by path. They cross the
// halves both ways: a key's owner is a role of the SDKv2 half, whose instances name keys.
var byPath = preflight.Config{
	Settings: settings,
	Resources: map[string]preflight.Checks{
		"example_key": {Attributes: map[string]preflight.Attribute{
			"name":  {Provides: "key", NetworkValidators: []schema.NetworkValidator{keys.Available()}},
			"owner": {NetworkValidators: []schema.NetworkValidator{roleExists}},
		}},
	},
}

// Server returns the whole provider.
func Server() tfprotov5.ProviderServer { return preflight.Wrap5(mux(), byPath) }

func mux() tfprotov5.ProviderServer {
	server, err := tf5muxserver.NewMuxServer(context.Background(), New().GRPCProvider, providerserver.NewProtocol5(frameworkHalf{}))
	if err != nil {
		panic(err) // It only collects the halves.
	}
	return server.ProviderServer()
}
