package schema

import sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// Schema describes one attribute. It has the fields of [sdk.Schema], which
// documents them, and fields for checks.
type Schema struct {
	Type                  ValueType
	ConfigMode            SchemaConfigMode
	Required              bool
	Optional              bool
	RequiredForImport     bool
	OptionalForImport     bool
	Computed              bool
	ForceNew              bool
	DiffSuppressFunc      SchemaDiffSuppressFunc
	DiffSuppressOnRefresh bool
	Default               any
	DefaultFunc           SchemaDefaultFunc
	Description           string
	InputDefault          string
	StateFunc             SchemaStateFunc
	Elem                  any
	MaxItems              int
	MinItems              int
	Set                   SchemaSetFunc
	ComputedWhen          []string
	ConflictsWith         []string
	ExactlyOneOf          []string
	AtLeastOneOf          []string
	RequiredWith          []string
	Deprecated            string
	ValidateFunc          SchemaValidateFunc
	ValidateDiagFunc      SchemaValidateDiagFunc
	Sensitive             bool
	WriteOnly             bool

	// NetworkValidateFunc checks the value while planning, with the configured
	// provider's meta. On a collection or block it waits until the whole is known;
	// on an Elem it checks each known element. On an attribute that is only
	// Computed it is ignored.
	NetworkValidateFunc NetworkValidateFunc

	// NetworkValidators are like NetworkValidateFunc, but take a context. All of
	// them run, concurrently. Package validation has ready-made ones.
	NetworkValidators []NetworkValidator

	// Provides says that this string is the name of the object that the resource
	// manages, and of what kind that is, such as "role". validation.Exists then
	// accepts the name while the object is only planned.
	Provides string

	// ProvidesIn lists, outermost first, the sibling attributes that name the
	// objects within which that name is unique, such as the database of a schema.
	ProvidesIn []string

	// Exposes lists, beside Provides, the paths of sibling attributes that other
	// resources' rules may read as [Object.Values]. None may be sensitive or write-only.
	Exposes []string

	// Changes says that the resource changes, but does not own, the object of this
	// kind that the value names, as a subscription raises a zone's tier. Rules and
	// quotas that name the object then wait for the change. It provides nothing.
	Changes string
}

// SDK returns a copy in the SDK's type. That type has no place for checks, which
// run from a resource's CustomizeDiff: use [Resource.SDK] to keep them, or pass
// the schema to customdiff.Generate.
func (s *Schema) SDK() *sdk.Schema {
	forwardGlobals()
	return lowerSchema(s)
}
