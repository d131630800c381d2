package declare

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
)

// These types let helper/framework give helper/preflight the checks that stand in a provider's schemas,
// without that linking the Plugin Framework. Checks and Attribute are those of helper/preflight.

// Schemas are those of a provider. Each is read when it is first needed.
type Schemas[Checks, Attribute any] interface {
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
	// ReadModel and Defaults are set for a resource.
	ReadModel host.ModelReader
	Defaults  func() map[string]any
}

// Validator is one entry in the Validators of a schema.
type Validator[Attribute any] struct {
	Path string
	// OnElements means that it is on the nested object of the collection at Path.
	OnElements bool
	Attribute  Attribute
}

// SchemasField is the unexported field of a preflight.Config. That embeds it, and so can be given to
// SetSchemas although it exports nothing more.
type SchemasField[Checks, Attribute any] struct{ schemas Schemas[Checks, Attribute] }

//nolint:unused // SetSchemas calls it, through a generic interface that the linter does not follow
func (f *SchemasField[Checks, Attribute]) set(s Schemas[Checks, Attribute]) { f.schemas = s }

// SetSchemas sets the field of a *preflight.Config.
func SetSchemas[Checks, Attribute any](config interface {
	set(Schemas[Checks, Attribute])
}, s Schemas[Checks, Attribute]) {
	config.set(s)
}

// SchemasIn returns what SetSchemas has set, or nil.
func SchemasIn[Checks, Attribute any](f SchemasField[Checks, Attribute]) Schemas[Checks, Attribute] {
	return f.schemas
}
