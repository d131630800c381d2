package framework_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

func TestServeRefusesTheOptionsThatTheFrameworkDoes(t *testing.T) {
	for opts, field := range map[providerserver.ServeOpts]string{
		{}:                                   "ServeOpts.Address",
		{Address: "acme"}:                    "ServeOpts.Address",
		{Address: "example.com//acme"}:       "ServeOpts.Address",
		{Address: "https://example.com/a/b"}: "ServeOpts.Address",
		{Address: "example.com/a/b", ProtocolVersion: 4}: "ServeOpts.ProtocolVersion",
	} {
		if err := providerserver.Serve(t.Context(), nil, opts); err == nil {
			t.Errorf("the Framework accepts %+v", opts)
		}
		if err := framework.Serve(nil, opts, preflight.Config{}); !strings.Contains(fmt.Sprint(err), field) {
			t.Errorf("%+v gave %v", opts, err)
		}
	}
}
