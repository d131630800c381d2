package proto5

import "github.com/hashicorp/terraform-plugin-go/tfprotov5"

// With returns a server with the methods of core and of those parts that are not nil.
// Terraform's gRPC server finds optional requests by the methods that a server has.
func With(core tfprotov5.ProviderServer, lists tfprotov5.ListResourceServer, actions tfprotov5.ActionServer) tfprotov5.ProviderServer {
	switch {
	case lists != nil && actions != nil:
		return struct {
			tfprotov5.ProviderServer
			tfprotov5.ListResourceServer
			tfprotov5.ActionServer
		}{core, lists, actions}
	case lists != nil:
		return struct {
			tfprotov5.ProviderServer
			tfprotov5.ListResourceServer
		}{core, lists}
	case actions != nil:
		return struct {
			tfprotov5.ProviderServer
			tfprotov5.ActionServer
		}{core, actions}
	}
	return core
}
