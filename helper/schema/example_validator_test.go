package schema_test

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// offeredIn is a NetworkValidator for sizes.
type offeredIn struct{ zone string }

func (o offeredIn) ValidateNetwork(_ context.Context, size, _ any) error {
	if o.zone == "west" && size != "small" { // A real check asks the API, through its last argument.
		return fmt.Errorf("%s does not offer %s", o.zone, size)
	}
	return nil
}

func ExampleNetworkValidator() {
	server := &schema.Resource{Schema: map[string]*schema.Schema{"size": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{offeredIn{"east"}, offeredIn{"west"}},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"size": "large"},
	}))
	// Output: [error at size: west does not offer large] <nil>
}
