package preflight

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// WrapSDK is [Wrap5] for a provider on the SDK's own types, whose meta the checks get. The
// result fits the GRPCProviderFunc of plugin.ServeOpts.
func WrapSDK(p *sdk.Provider, c Config) func() tfprotov5.ProviderServer {
	return func() tfprotov5.ProviderServer { return Wrap5(schema.Wrap(p, schema.Settings{}), c) }
}
