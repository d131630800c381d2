// Command terraform-provider-example serves the example provider to Terraform.
package main

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/provider"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: provider.Server})
}
