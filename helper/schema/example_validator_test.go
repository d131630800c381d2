package schema_test

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// offeredIn is a NetworkValidator for sizes.
type offeredIn struct{ zone string }

func (o offeredIn) ValidateNetwork(_ context.Context, size, meta any) error {
	if !meta.(*cloud).Offers(o.zone, size.(string)) {
		return fmt.Errorf("%s does not offer %s", o.zone, size)
	}
	return nil
}

func ExampleNetworkValidator() {
	p := cloudProvider(map[string]*schema.Schema{"size": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{offeredIn{"east"}, offeredIn{"west"}},
	}})
	printPlan(p, map[string]any{"size": "large"})
	// Output: error at size: west does not offer large
}
