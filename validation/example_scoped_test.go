package validation_test

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// findSchemas is a ScopedFinder whose one parent is a database.
func findSchemas(_ context.Context, _ any, parents, _ []string) ([]string, error) {
	return map[string][]string{"shop": {"orders"}, "wiki": {"pages"}}[parents[0]], nil
}

func ExampleExistsIn() {
	database := validation.Parent{Kind: "database", Attribute: "database"}
	grant := map[string]*schema.Schema{
		"database": {Type: schema.TypeString, Required: true},
		"schema":   stringWith(validation.ExistsIn("schema", findSchemas, database)),
	}
	printCase(grant, plantest.Case{Config: map[string]any{"database": "shop", "schema": "orders"}})
	printCase(grant, plantest.Case{Config: map[string]any{"database": "wiki", "schema": "orders"}})
	// Output:
	// ok
	// error at schema: schema "orders" in database "wiki" does not exist
}

func ExampleAvailableIn() {
	database := validation.Parent{Kind: "database", Attribute: "database"}
	newSchema := map[string]*schema.Schema{
		"database": {Type: schema.TypeString, Required: true},
		"name":     stringWith(validation.AvailableIn("schema", findSchemas, database)),
	}
	printCase(newSchema, plantest.Case{Config: map[string]any{"database": "shop", "name": "orders"}})
	printCase(newSchema, plantest.Case{Config: map[string]any{"database": "wiki", "name": "orders"}})
	// Output:
	// error at name: schema "orders" in database "shop" already exists
	// ok
}

// While a parent is unknown, the check waits.
func ExampleParent() {
	grant := map[string]*schema.Schema{
		"db": {Type: schema.TypeString, Required: true},
		"schema": stringWith(validation.ExistsIn("schema", findSchemas,
			validation.Parent{Kind: "database", Attribute: "db"},
		)),
	}
	printCase(grant, plantest.Case{Config: map[string]any{"db": plantest.Unknown, "schema": "stock"}})
	printCase(grant, plantest.Case{Config: map[string]any{"db": "shop", "schema": "stock"}})
	// Output:
	// ok
	// error at schema: schema "stock" in database "shop" does not exist
}

func ExampleScopedFinder() {
	var findTables validation.ScopedFinder = func(_ context.Context, _ any, parents, names []string) ([]string, error) {
		fmt.Println("asked for", names, "in", parents)
		return names, nil
	}
	grant := map[string]*schema.Schema{
		"database": {Type: schema.TypeString, Required: true},
		"schema":   {Type: schema.TypeString, Required: true},
		"table": stringWith(validation.ExistsIn("table", findTables,
			validation.Parent{Kind: "database", Attribute: "database"},
			validation.Parent{Kind: "schema", Attribute: "schema"},
		)),
	}
	printCase(grant, plantest.Case{Config: map[string]any{"database": "shop", "schema": "orders", "table": "items"}})
	// Output:
	// asked for [items] in [shop orders]
	// ok
}
