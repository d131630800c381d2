// Package plugin starts a provider's server. It is a drop-in for
// [github.com/hashicorp/terraform-plugin-sdk/v2/plugin] that takes Preflight's
// [schema.Provider]:
//
//	func main() {
//		plugin.Serve(&plugin.ServeOpts{ProviderFunc: provider.New})
//	}
package plugin

import (
	"context"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
	testing "github.com/mitchellh/go-testing-interface"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// Handshake has the value of [sdk.Handshake].
//
// Deprecated: The original is deprecated; its documentation says what to use.
var Handshake = sdk.Handshake

// ProviderFunc builds the provider to serve.
type ProviderFunc func() *schema.Provider

// ServeOpts is [sdk.ServeOpts] for Preflight's Provider.
type ServeOpts struct {
	// ProviderFunc is served by [schema.NewGRPCProviderServer], unless
	// GRPCProviderFunc is set too.
	ProviderFunc ProviderFunc

	GRPCProviderFunc    GRPCProviderFunc
	GRPCProviderV6Func  GRPCProviderV6Func
	Logger              hclog.Logger
	Debug               bool
	TestConfig          *goplugin.ServeTestConfig
	NoLogOutputOverride bool
	UseTFLogSink        testing.T
	ProviderAddr        string
}

// Serve calls [sdk.Serve]. It returns when Terraform is done with the provider.
func Serve(opts *ServeOpts) { sdk.Serve(opts.lower()) }

// DebugServe calls [sdk.DebugServe].
func DebugServe(ctx context.Context, opts *ServeOpts) (ReattachConfig, <-chan struct{}, error) {
	return sdk.DebugServe(ctx, opts.lower())
}

// Debug calls [sdk.Debug].
//
// Deprecated: Set Debug and ProviderAddr in the options of [Serve].
func Debug(ctx context.Context, providerAddr string, opts *ServeOpts) error {
	return sdk.Debug(ctx, providerAddr, opts.lower())
}

func (o *ServeOpts) lower() *sdk.ServeOpts {
	if o == nil {
		return nil
	}
	server := o.GRPCProviderFunc
	if server == nil && o.ProviderFunc != nil {
		server = func() tfprotov5.ProviderServer { return schema.NewGRPCProviderServer(o.ProviderFunc()) }
	}
	return &sdk.ServeOpts{
		GRPCProviderFunc:    server,
		GRPCProviderV6Func:  o.GRPCProviderV6Func,
		Logger:              o.Logger,
		Debug:               o.Debug,
		TestConfig:          o.TestConfig,
		NoLogOutputOverride: o.NoLogOutputOverride,
		UseTFLogSink:        o.UseTFLogSink,
		ProviderAddr:        o.ProviderAddr,
	}
}
