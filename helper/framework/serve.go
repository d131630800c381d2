package framework

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

// Serve takes the place of [providerserver.Serve] in main. It serves the provider with the checks in
// its schemas and those in c, and returns when Terraform stops it.
func Serve(newProvider func() provider.Provider, opts providerserver.ServeOpts, c preflight.Config) error {
	if parts := strings.Split(opts.Address, "/"); len(parts) != 3 || slices.Contains(parts, "") {
		return fmt.Errorf("ServeOpts.Address is %q, and must be hostname/namespace/type", opts.Address)
	}
	switch opts.ProtocolVersion {
	case 5:
		var options []tf5server.ServeOpt
		if opts.Debug {
			options = append(options, tf5server.WithManagedDebug())
		}
		return tf5server.Serve(opts.Address, func() tfprotov5.ProviderServer {
			p := newProvider()
			return preflight.Wrap5(providerserver.NewProtocol5(p)(), Extend(c, p))
		}, options...)
	case 0, 6:
		var options []tf6server.ServeOpt
		if opts.Debug {
			options = append(options, tf6server.WithManagedDebug())
		}
		return tf6server.Serve(opts.Address, func() tfprotov6.ProviderServer {
			p := newProvider()
			return preflight.Wrap6(providerserver.NewProtocol6(p)(), Extend(c, p))
		}, options...)
	}
	return fmt.Errorf("ServeOpts.ProtocolVersion is %d, and must be 5 or 6", opts.ProtocolVersion)
}
