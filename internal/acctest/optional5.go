package acctest

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/proto5"
)

// listen5 returns a server that records the warnings of next in e. It has the same optional interfaces
// as next.
func listen5(next tfprotov5.ProviderServer, e *expectation) tfprotov5.ProviderServer {
	var lists tfprotov5.ListResourceServer
	var actions tfprotov5.ActionServer
	if l, ok := next.(tfprotov5.ListResourceServer); ok {
		lists = lists5{l, e}
	}
	if a, ok := next.(tfprotov5.ActionServer); ok {
		actions = actions5{a, e}
	}
	return proto5.With(core5{next, e}, lists, actions)
}
