// This file began as a draft by preflight-suggest. It is yours to edit, and is never rewritten.

package sample

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

type validators = []schema.NetworkValidator

// It is imported as "shop" at docs/resources/database.md:17, which reads as {name}.
var databaseKind = &validation.Kind[string]{Name: "database", Resource: "acme_database"}

// The importer of the resource at provider/group.go:3 takes its name.
var groupKind = &validation.Kind[string]{Name: "group", Resource: "acme_group"}

// The importer of the resource at provider/provider.go:18 takes its id.
// Its id is key.Name at provider/provider.go:25.
// TODO: it is imported by {name}, not by its fingerprint.
// var keyFingerprintKind = &validation.Kind[string]{Name: "key fingerprint", Resource: "acme_key"}

// It is imported as "<name>" at examples/main.tf:33, which reads as {name}.
var namespaceKind = &validation.Kind[string]{Name: "namespace", Resource: "acme_namespace"}

// TODO: the resource at provider/provider.go:27 has no importer.
// var networkKind = &validation.Kind[string]{Name: "network", Resource: "acme_network"}

// The test at provider/grant_test.go:22 imports it by its id.
var projectKindAsNumber = &validation.Kind[int]{Name: "project", Resource: "acme_project"}

// The importer of the resource at provider/provider.go:9 takes its id.
// Its id is d.Get("name").(string) at provider/provider.go:16.
// acme_service_role provides it too: acme_database.owner refers to both.
var roleKind = &validation.Kind[string]{Name: "role", Resource: "acme_role"}

// It is imported as "{{database_name}}/{{schema_name}}" at docs/resources/schema.md:8, which reads as {database}/{name}.
var schemaKind = &validation.Kind[string]{
	Name:     "schema",
	Parents:  []validation.Parent{{Kind: "database", Attribute: "database"}},
	Resource: "acme_schema",
	Arguments: func(parents []string, key string) map[string]any {
		if parents[0] == "" {
			return nil // not checked, since the default is not known
		}
		return map[string]any{"id": parents[0] + "/" + key}
	},
}

// The same kind, for attributes of another type or with other siblings.
var schemaKindInDB = &validation.Kind[string]{
	Name:     "schema",
	Parents:  []validation.Parent{{Kind: "database", Attribute: "db"}},
	Resource: "acme_schema",
	Arguments: func(parents []string, key string) map[string]any {
		if parents[0] == "" {
			return nil // not checked, since the default is not known
		}
		return map[string]any{"id": parents[0] + "/" + key}
	},
}

// Config has the checks of the provider.
var Config = preflight.Config{
	// The checks of these types only warn. Take a type out once an audit shows that they are ready to be errors.
	Settings: schema.Settings{Warn: []string{
		"acme_database",
		"acme_grant",
		"acme_group",
		"acme_job",
		"acme_namespace",
		"acme_role",
		"acme_schema",
		"acme_server",
		"acme_service_role",
		"acme_view",
	}},

	Resources: map[string]preflight.Checks{
		"acme_database": {Attributes: map[string]preflight.Attribute{
			// Names the database.
			"name": {Provides: "database", NetworkValidators: validators{databaseKind.Available()}},
			// Set to acme_role.name at docs/resources/database.md:6, and to acme_service_role.name at docs/resources/database.md:12.
			"owner": {NetworkValidators: validators{roleKind.Exists()}},
		}},
		"acme_grant": {Attributes: map[string]preflight.Attribute{
			// Guessed: it has the name of acme_schema.database.
			"database": {NetworkValidators: validators{databaseKind.Exists()}},
			// Set to acme_role.name at provider/grant_test.go:10.
			// TODO: what it names may depend on object_type.
			// "object_name": {NetworkValidators: validators{roleKind.Exists()}},
			// Set to data.acme_role.name at provider/grant_test.go:8.
			"role": {NetworkValidators: validators{roleKind.Exists()}},
			// Set to acme_role.name at provider/grant_test.go:9.
			"roles": {NetworkValidators: validators{validation.Each(roleKind.Exists())}},
			// Set to acme_schema.name at provider/grant_test.go:7.
			"schema": {NetworkValidators: validators{schemaKind.Exists()}},
		}},
		"acme_group": {Attributes: map[string]preflight.Attribute{
			// Names the group.
			"name": {Provides: "group", NetworkValidators: validators{groupKind.Available()}},
		}},
		"acme_key": {Attributes: map[string]preflight.Attribute{
			// Names the key fingerprint.
			// TODO: its kind is commented out.
			// "fingerprint": {Provides: "key fingerprint"},
		}},
		"acme_namespace": {Attributes: map[string]preflight.Attribute{
			// Names the namespace.
			"name": {Provides: "namespace", NetworkValidators: validators{namespaceKind.Available()}},
		}},
		"acme_network": {Attributes: map[string]preflight.Attribute{
			// Names the network.
			// TODO: its kind is commented out.
			// "name": {Provides: "network", NetworkValidators: validators{networkKind.Available()}},
		}},
		"acme_project": {Attributes: map[string]preflight.Attribute{
			// Names the project.
			"id": {Provides: "project"},
		}},
		"acme_role": {Attributes: map[string]preflight.Attribute{
			// Names the role.
			"name": {Provides: "role", NetworkValidators: validators{roleKind.Available()}},
		}},
		"acme_schema": {Attributes: map[string]preflight.Attribute{
			// Set to acme_database.name at docs/resources/schema.md:4.
			"database": {NetworkValidators: validators{databaseKind.Exists()}},
			// Names the schema.
			"name": {Provides: "schema", ProvidesIn: []string{"database"}, NetworkValidators: validators{schemaKind.Available()}},
		}},
		"acme_server": {Attributes: map[string]preflight.Attribute{
			// Set to acme_key.fingerprint at examples/main.tf:5.
			// TODO: the kind of acme_key.fingerprint is commented out.
			// "key_fingerprint": {NetworkValidators: validators{keyFingerprintKind.Exists()}},
			// Set to acme_role.name at examples/main.tf:9, and to acme_group.name at examples/main.tf:14.
			"login.principal": {NetworkValidators: validators{validation.AnyOf(groupKind.Exists(), roleKind.Exists())}},
			// Set to acme_namespace.name at provider/grant_test.go:16.
			"namespace": {NetworkValidators: validators{namespaceKind.Exists()}},
			// Set to acme_network.name at examples/main.tf:4.
			// TODO: the kind of acme_network.name is commented out.
			// "network": {NetworkValidators: validators{networkKind.Exists()}},
			// Set to acme_project.id at examples/main.tf:3.
			"project_id": {NetworkValidators: validators{projectKindAsNumber.Exists()}},
		}},
		"acme_service_role": {Attributes: map[string]preflight.Attribute{
			// Names the role.
			"name": {Provides: "role", NetworkValidators: validators{roleKind.Available()}},
		}},
		"acme_view": {Attributes: map[string]preflight.Attribute{
			// Set to acme_database.name at examples/main.tf:20.
			"db": {NetworkValidators: validators{databaseKind.Exists()}},
			// Guessed: it has the name of acme_grant.schema.
			// TODO: no attribute beside it holds the database of the schema.
			// "policy.schema": {NetworkValidators: validators{schemaKind.Exists()}},
			// Guessed: it has the name of acme_grant.role.
			"role": {NetworkValidators: validators{roleKind.Exists()}},
			// Guessed: it has the name of acme_grant.schema.
			"schema": {NetworkValidators: validators{schemaKindInDB.Exists()}},
		}},
	},

	DataSources: map[string]preflight.Checks{
		"acme_job": {Attributes: map[string]preflight.Attribute{
			// Set to acme_job.namespace at examples/main.tf:24.
			"namespace": {NetworkValidators: validators{namespaceKind.Exists()}},
		}},
		"acme_role": {Attributes: map[string]preflight.Attribute{
			// Set to acme_role.id at examples/main.tf:28.
			"name": {NetworkValidators: validators{roleKind.Exists()}},
		}},
	},
}
