package provider

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// Checks are values: declare each once, and use it on any number of attributes.
var (
	subnetExists   = validation.Exists("subnet", find(api.Subnets))
	roleExists     = validation.Exists("role", find(api.Roles))
	databaseExists = validation.Exists("database", find(api.Databases))

	regionExists   = validation.Exists("region", catalog(api.Regions))
	zoneExists     = validation.Exists("zone", catalog(api.Zones))
	diskTypeExists = validation.Exists("disk type", catalog(api.DiskTypes))
)

// A Kind is the long form, which here can both find and list.
var keys = &validation.Kind[string]{Name: "key", Find: find(api.Keys), List: list(api.Keys)}

// find suits a large collection. Preflight gathers the names from every
// resource being planned, and asks for them together.
func find(kind api.Kind) validation.Finder {
	return func(ctx context.Context, meta any, names []string) ([]string, error) {
		found, err := meta.(*api.Client).Find(ctx, kind, names)
		return api.Names(found), err
	}
}

// catalog suits a small collection. It is listed once, which also lets a
// rejection suggest the nearest name.
func catalog(kind api.Kind) validation.Finder {
	return validation.Catalog(list(kind))
}

func list(kind api.Kind) func(context.Context, any) ([]string, error) {
	return func(ctx context.Context, meta any) ([]string, error) {
		all, err := meta.(*api.Client).List(ctx, kind)
		return api.Names(all), err
	}
}
