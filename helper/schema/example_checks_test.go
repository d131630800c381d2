package schema_test

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

func ExampleNetworkValidateFunc() {
	imageExists := func(_ string, v, _ any) (ws []string, es []error) {
		if v != "debian-13" { // A real check asks the API, through its last argument.
			es = append(es, fmt.Errorf("no image %q in this region", v))
		}
		return ws, es
	}
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:                schema.TypeString,
		Required:            true,
		NetworkValidateFunc: imageExists,
	}}}
	for _, image := range []any{"debian-13", "debian-31", plantest.Unknown} { // The last is checked at apply.
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
			Resource: "acme_server",
			Config:   map[string]any{"image": image},
		}))
	}
	// Output:
	// [] <nil>
	// [error at image: no image "debian-31" in this region] <nil>
	// [] <nil>
}
