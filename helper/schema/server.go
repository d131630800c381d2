package schema

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// GRPCProviderServer serves a Provider on protocol 5. It has the methods of
// [sdk.GRPCProviderServer], and adds the findings of checks to the responses.
type GRPCProviderServer struct{ protocol }

type protocol = sdkv2.Protocol

// NewGRPCProviderServer returns a server for p. Each server has its own
// settings, cached answers and planned names.
func NewGRPCProviderServer(p *Provider) *GRPCProviderServer {
	return &GRPCProviderServer{sdkv2.Serve(&lowerer{p: p})}
}

// Wrap returns a server for a provider that keeps the SDK's types. Its checks come from [Resource.SDK]
// or customdiff.Generate, and then work as they do in a [Provider].
func Wrap(p *sdk.Provider, s Settings) tfprotov5.ProviderServer {
	return &GRPCProviderServer{sdkv2.Wrap(p, declare.Settings(s))}
}
