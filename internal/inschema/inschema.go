// Package inschema lets helper/framework give helper/preflight the checks that stand in a
// provider's schemas. It links no Plugin Framework, so helper/preflight need not either.
//
// The type parameters stand for the Checks and Attribute of helper/preflight, which imports this
// package.
package inschema

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
)

// Provider is a provider whose schemas are read when they are first needed.
type Provider[Checks, Attribute any] interface {
	// Types returns a function for each type of the class, by name. That builds the type's schema
	// on its first call, and gives the same result each time.
	Types(class settings.Class) map[string]func() *Type[Checks, Attribute]
}

// Type is what one type declares.
type Type[Checks, Attribute any] struct {
	Validators []Validator[Attribute]
	// Checks are those from the type's optional method.
	Checks Checks
	// Panicked means that that method has panicked.
	Panicked bool
	// Schema builds the type's schema again.
	Schema func() *tfprotov6.SchemaBlock
	// Nested returns the paths at which a validator is inside another one, and so was not collected.
	Nested func() []string
	// ReadModel is set for a resource.
	ReadModel host.ModelReader
}

// Validator is one entry in the Validators of a schema.
type Validator[Attribute any] struct {
	Path string
	// OnElements means that it is on the nested object of the collection at Path.
	OnElements bool
	Attribute  Attribute
}

// AddToConfig returns a preflight.Config with the checks of a Provider. That package sets it, so that
// the Config's field need not be exported.
var AddToConfig func(config, provider any) any
