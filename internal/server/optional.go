package server

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// With5 returns a server with the methods of core and of those parts that are not nil.
// Terraform's gRPC server finds optional requests by the methods that a server has.
func With5(core tfprotov5.ProviderServer, lists tfprotov5.ListResourceServer, actions tfprotov5.ActionServer) tfprotov5.ProviderServer {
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

// With6 returns a server with the methods of core and of those parts that are not nil.
// Terraform's gRPC server finds optional requests by the methods that a server has.
func With6(core tfprotov6.ProviderServer, lists tfprotov6.ListResourceServer, actions tfprotov6.ActionServer, stores tfprotov6.StateStoreServer) tfprotov6.ProviderServer {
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
