package proto6

import "github.com/hashicorp/terraform-plugin-go/tfprotov6"

// With returns a server with the methods of core and of those parts that are not nil.
// Terraform's gRPC server finds optional requests by the methods that a server has.
func With(core tfprotov6.ProviderServer, lists tfprotov6.ListResourceServer, actions tfprotov6.ActionServer, stores tfprotov6.StateStoreServer) tfprotov6.ProviderServer {
	switch {
	case lists != nil && actions != nil && stores != nil:
		return struct {
			tfprotov6.ProviderServer
			tfprotov6.ListResourceServer
			tfprotov6.ActionServer
			tfprotov6.StateStoreServer
		}{core, lists, actions, stores}
	case lists != nil && actions != nil:
		return struct {
			tfprotov6.ProviderServer
			tfprotov6.ListResourceServer
			tfprotov6.ActionServer
		}{core, lists, actions}
	case lists != nil && stores != nil:
		return struct {
			tfprotov6.ProviderServer
			tfprotov6.ListResourceServer
			tfprotov6.StateStoreServer
		}{core, lists, stores}
	case actions != nil && stores != nil:
		return struct {
			tfprotov6.ProviderServer
			tfprotov6.ActionServer
			tfprotov6.StateStoreServer
		}{core, actions, stores}
	case lists != nil:
		return struct {
			tfprotov6.ProviderServer
			tfprotov6.ListResourceServer
		}{core, lists}
	case actions != nil:
		return struct {
			tfprotov6.ProviderServer
			tfprotov6.ActionServer
		}{core, actions}
	case stores != nil:
		return struct {
			tfprotov6.ProviderServer
			tfprotov6.StateStoreServer
		}{core, stores}
	}
	return core
}
