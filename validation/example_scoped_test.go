package validation_test

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// A table's name is unique only within its database. While the database is unknown, the check waits.
func ExampleParent() {
	tables := &validation.Kind[string]{
		Name:    "table",
		Parents: []validation.Parent{{Kind: "database", Attribute: "db"}},
		ListIn: func(_ context.Context, _ any, parents []string) ([]string, error) {
			return map[string][]string{"shop": {"orders"}, "wiki": {"pages"}}[parents[0]], nil
		},
	}
	grant := &schema.Resource{Schema: map[string]*schema.Schema{
		"db":    {Type: schema.TypeString, Required: true},
		"table": {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{tables.Exists()}},
	}}
	for _, db := range []any{"shop", "wiki", plantest.Unknown} {
		fmt.Println(plantest.Run(context.Background(), plantest.Case{
			Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_grant": grant}},
			Resource: "acme_grant",
			Config:   map[string]any{"db": db, "table": "orders"},
		}))
	}
	// Output:
	// [] <nil>
	// [error at table: table "orders" in database "wiki" does not exist] <nil>
	// [] <nil>
}

// FindIn gets the names of the parents, outermost first.
func ExampleKind_findIn() {
	findTables := func(_ context.Context, _ any, parents, names []string) ([]string, error) {
		fmt.Println("asked for", names, "in", parents)
		return names, nil
	}
	tables := &validation.Kind[string]{
		Name:    "table",
		Parents: []validation.Parent{{Kind: "database", Attribute: "database"}, {Kind: "schema", Attribute: "schema"}},
		FindIn:  findTables,
	}
	grant := &schema.Resource{Schema: map[string]*schema.Schema{
		"database": {Type: schema.TypeString, Required: true},
		"schema":   {Type: schema.TypeString, Required: true},
		"table":    {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{tables.Exists()}},
	}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_grant": grant}},
		Resource: "acme_grant",
		Config:   map[string]any{"database": "shop", "schema": "orders", "table": "items"},
	}))
	// Output:
	// asked for [items] in [shop orders]
	// [] <nil>
}
