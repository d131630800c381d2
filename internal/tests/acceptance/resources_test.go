package acceptance_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

type attributes = map[string]*schema.Schema

// text is an optional string.
func text(checks ...validation.Check[string]) *schema.Schema {
	s := &schema.Schema{Type: schema.TypeString, Optional: true}
	for _, c := range checks {
		s.NetworkValidators = append(s.NetworkValidators, c)
	}
	return s
}

func many(kind schema.ValueType, elem *schema.Schema) *schema.Schema {
	elem.Optional = false
	return &schema.Schema{Type: kind, Optional: true, Elem: elem}
}

func blocks(kind schema.ValueType, fields attributes) *schema.Schema {
	return &schema.Schema{Type: kind, Optional: true, Elem: &schema.Resource{Schema: fields}}
}

func sensitive(s *schema.Schema) *schema.Schema {
	s.Sensitive = true
	return s
}

func writeOnly(s *schema.Schema, requiredWith ...string) *schema.Schema {
	s.WriteOnly, s.RequiredWith = true, requiredWith
	return s
}

func storedCanonical(s *schema.Schema) *schema.Schema {
	s.StateFunc = func(v any) string { return canonical(v.(string)) }
	return s
}

func storedHashed(s *schema.Schema) *schema.Schema {
	s.StateFunc = func(v any) string { return hash(v.(string)) }
	return s
}

func hash(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func anyCase(s *schema.Schema) *schema.Schema {
	s.DiffSuppressFunc = func(_, before, after string, _ *schema.ResourceData) bool { return strings.EqualFold(before, after) }
	return s
}

func provides(kind string, s *schema.Schema, parents ...string) *schema.Schema {
	s.Provides, s.ProvidesIn = kind, parents
	return s
}

// A role is renamed in place, and gets the name "generated" if it has none.
func role() *schema.Resource {
	name := provides("role", text(available("role")))
	name.Computed = true
	return managed("role", &schema.Resource{Schema: attributes{"name": name}})
}

// A database is created with the schema "public".
func database() *schema.Resource {
	return managed("database", &schema.Resource{Schema: attributes{
		"name": provides("database", storedCanonical(text(available("database")))),
	}})
}

// A cluster is a database whose ID and link the API chooses.
func cluster() *schema.Resource {
	return linked("database", &schema.Resource{Schema: attributes{"name": provides("database", text())}})
}

// A replica is a cluster whose author has declared nothing.
func replica() *schema.Resource { return linked("database", &schema.Resource{Schema: attributes{}}) }

func databaseSchema() *schema.Resource {
	database := storedCanonical(text(exists("database")))
	database.DefaultFunc = schema.EnvDefaultFunc("LAB_DATABASE", nil)
	return managed("schema", &schema.Resource{Schema: attributes{
		"database": database,
		"name":     provides("schema", text(schemaKind.Available()), "database"),
	}})
}

func grant() *schema.Resource {
	return managed("grant", &schema.Resource{Schema: attributes{
		"role":     text(exists("role")),
		"listed":   text(inRoleCatalog),
		"database": text(exists("database")),
		"schema":   text(schemaKind.Exists()),
	}})
}

func server() *schema.Resource {
	name, zone := text(available("server")), text()
	name.ForceNew, zone.ForceNew = true, true
	return managed("server", &schema.Resource{
		Rules: []schema.Rule{sizeInZone},
		Schema: attributes{
			"name": name, "zone": zone, "size": text(),
			"image":   text(exists("image"), notDeprecated),
			"licence": text(validation.Always(exists("licence"))),

			"stored_image":     storedCanonical(text(exists("image"))),
			"suppressed_image": anyCase(text(exists("image"))),

			"password_wo":         writeOnly(text(careless("password"))),
			"password_wo_version": text(),
			"key":                 writeOnly(text(careless("password")), "rotation"),
			"rotation":            text(),

			"subnet_list": many(schema.TypeList, text(exists("subnet"))),
			"subnet_set":  many(schema.TypeSet, text(exists("subnet"))),
			"subnet_map":  many(schema.TypeMap, text(exists("subnet"))),
			"disk":        blocks(schema.TypeList, attributes{"medium": text(exists("medium")), "label": text()}),
			"volume":      blocks(schema.TypeSet, attributes{"medium": text(exists("medium")), "label": text()}),
		},
	})
}

// A host has attributes for which the SDK's diff differs from Terraform's plan.
func host() *schema.Resource {
	script, region := storedHashed(text()), text(exists("region"))
	script.ForceNew = true
	region.DefaultFunc = schema.EnvDefaultFunc("LAB_REGION", "nowhere")
	iops := validation.Offline[int](validation.IntAtLeast(100))
	return managed("host", &schema.Resource{
		Rules: []schema.Rule{sizeInZone},
		// The SDK keeps these two in the private data.
		SchemaVersion: 1,
		Timeouts:      &schema.ResourceTimeout{Create: schema.DefaultTimeout(time.Hour)},
		Schema: attributes{
			"zone": text(), "size": text(), "script": script, "region": region,
			"image": storedHashed(text(careless("image"))),
			"iops":  {Type: schema.TypeInt, Optional: true, NetworkValidators: []schema.NetworkValidator{iops}},
		},
	})
}

// A probe has an attribute for each way in which a check can end.
func probe() *schema.Resource {
	return managed("probe", &schema.Resource{Schema: attributes{
		"outcome": text(obedient),
		"mistyped": text(validation.WithClient(func(context.Context, string, *strings.Builder) error {
			return nil
		})),
		"image":       text(careless("image")),
		"medium":      text(careless("medium")),
		"subnet":      text(exists("subnet")),
		"exiting":     text(validation.AnyOf(validation.Offline[string](exits), exists("subnet"))),
		"contextless": {Type: schema.TypeString, Optional: true, NetworkValidateFunc: contextless("licence")},
	}})
}

func vault() *schema.Resource {
	login := func() attributes {
		return attributes{"role": text(exists("role")), "password": sensitive(text(careless("password")))}
	}
	realm := text(exists("region"))
	realm.Default = "nowhere"
	inline := blocks(schema.TypeList, login())
	inline.ConfigMode = schema.SchemaConfigModeAttr
	return managed("vault", &schema.Resource{Schema: attributes{
		"password":    sensitive(text(careless("password"))),
		"password_wo": writeOnly(text(careless("password"))),
		"contextless": {Type: schema.TypeString, Optional: true, Sensitive: true, NetworkValidateFunc: contextless("password")},
		"outcome":     sensitive(text(obedient)),
		"batched":     sensitive(text(exists("token"))),
		"role":        sensitive(text(exists("role"))),
		"derived":     sensitive(text(lowered(exists("role")))),
		"list":        sensitive(many(schema.TypeList, text(careless("password")))),
		"map":         sensitive(many(schema.TypeMap, text(careless("password")))),
		"hidden":      sensitive(blocks(schema.TypeList, attributes{"word": text(careless("password"))})),
		"login":       blocks(schema.TypeList, login()),
		"login_set":   blocks(schema.TypeSet, login()),
		"inline":      inline,
		"env":         blocks(schema.TypeSet, attributes{"name": text(exists("role")), "value": text()}),
		"roles":       many(schema.TypeMap, text(exists("role"))),
		"defaulted":   blocks(schema.TypeList, attributes{"realm": realm, "password": sensitive(text())}),
	}})
}

// words has no checks, only plain validators.
func words() *schema.Resource {
	word := func() *schema.Schema {
		return &schema.Schema{Type: schema.TypeString, Optional: true, ValidateFunc: plainWord}
	}
	return managed("words", &schema.Resource{Schema: attributes{
		"one":   word(),
		"list":  many(schema.TypeList, word()),
		"set":   many(schema.TypeSet, word()),
		"entry": blocks(schema.TypeList, attributes{"word": word(), "other": text()}),
	}})
}
