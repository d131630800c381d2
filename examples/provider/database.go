package provider

import (
	"context"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// These resources refer to one another by name. Provides tells Exists about a
// name that the plan will create, and Available about one that is the resource's own.

func role() *schema.Resource {
	return withCRUD(api.Roles, []string{"name"}, &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": {
				Type:              schema.TypeString,
				Required:          true,
				ForceNew:          true,
				Provides:          "role",
				NetworkValidators: []schema.NetworkValidator{roles.Available()},
			},
			"description": {Type: schema.TypeString, Optional: true},
		},
	})
}

func database() *schema.Resource {
	return withCRUD(api.Databases, []string{"name"}, &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":  {Type: schema.TypeString, Required: true, ForceNew: true, Provides: "database"},
			"owner": {Type: schema.TypeString, Required: true, NetworkValidators: []schema.NetworkValidator{roles.Exists()}},
		},
	})
}

func databaseSchema() *schema.Resource {
	return withCRUD(api.Schemas, []string{"database", "name"}, &schema.Resource{
		Schema: map[string]*schema.Schema{
			"database": reference(databases.Exists()),
			// A schema's name is unique only within its database.
			"name": {Type: schema.TypeString, Required: true, ForceNew: true, Provides: "schema", ProvidesIn: []string{"database"}},
		},
	})
}

func grant() *schema.Resource {
	return withCRUD(api.Grants, []string{"database", "schema", "role"}, &schema.Resource{
		Schema: map[string]*schema.Schema{
			"database": reference(databases.Exists()),
			"schema":   reference(schemas.Exists()),
			"role":     reference(roles.Exists()),
		},
	})
}

// reference is an attribute that names another object.
func reference(exists schema.NetworkValidator) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Required: true, ForceNew: true, NetworkValidators: []schema.NetworkValidator{exists}}
}

// schemas are looked up within the database that a sibling attribute names.
var schemas = &validation.Kind[string]{
	Name:    "schema",
	Parents: []validation.Parent{{Kind: "database", Attribute: "database"}},
	FindIn:  findSchemas,
}

func findSchemas(ctx context.Context, meta any, parents, names []string) ([]string, error) {
	prefix := parents[0] + "/"
	var qualified []string
	for _, name := range names {
		qualified = append(qualified, prefix+name)
	}
	objects, err := meta.(*api.Client).Find(ctx, api.Schemas, qualified)
	var found []string
	for _, s := range objects {
		found = append(found, strings.TrimPrefix(s.Name, prefix))
	}
	return found, err
}
