package provider

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// Declare each kind of object once, and use its checks on any number of attributes.
var (
	subnets   = &validation.Kind[string]{Name: "subnet", Find: find(api.Subnets)}
	roles     = &validation.Kind[string]{Name: "role", Find: find(api.Roles)}
	databases = &validation.Kind[string]{Name: "database", Find: find(api.Databases)}

	regions   = &validation.Kind[string]{Name: "region", List: list(api.Regions)}
	zones     = &validation.Kind[string]{Name: "zone", List: list(api.Zones)}
	diskTypes = &validation.Kind[string]{Name: "disk type", List: list(api.DiskTypes)}

	// With both functions, a large plan is quicker.
	keys = &validation.Kind[string]{Name: "key", Find: find(api.Keys), List: list(api.Keys)}
)

// find suits a large collection. Preflight gathers the names from every
// resource being planned, and asks for them together.
func find(kind api.Kind) func(context.Context, any, []string) ([]string, error) {
	return func(ctx context.Context, meta any, names []string) ([]string, error) {
		found, err := meta.(*api.Client).Find(ctx, kind, names)
		return api.Names(found), err
	}
}

// list suits a small collection. It is listed once, which also lets a
// rejection suggest the nearest name.
func list(kind api.Kind) func(context.Context, any) ([]string, error) {
	return func(ctx context.Context, meta any) ([]string, error) {
		all, err := meta.(*api.Client).List(ctx, kind)
		return api.Names(all), err
	}
}
