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

	// NetworkValidateFunc checks the value while planning, with the configured provider's meta. On a
	// collection or block, it runs once every part is known. On an Elem, it checks each known element.
	// It is ignored on an attribute that is only Computed.
	NetworkValidateFunc NetworkValidateFunc

	// NetworkValidators are like NetworkValidateFunc, but take a context. All of
	// them run, concurrently. Package validation has ready-made ones.
	NetworkValidators []NetworkValidator

	// Provides names the kind of object that the resource manages, such as "role". Set it on the
	// attribute that holds the object's name. The Exists check of a validation.Kind then accepts that
	// name before the object has been created.
	Provides string

	// ProvidesIn is for a name that is unique only within a parent, as a table's is within its
	// database. It lists the attributes that name the parents, outermost first. Each is a sibling or,
	// if the block has none of that name, is in the nearest enclosing block or the resource.
	ProvidesIn []string

	// Exposes lists the paths of sibling attributes that the rules of other resources may read, as
	// [Object.Values]. Set it together with Provides. None of the attributes may be sensitive or
	// write-only.
	Exposes []string

	// Changes names a kind of object that the resource modifies but does not manage. Set it on the
	// attribute that names that object. For example, a subscription raises the tier of a zone. Rules
	// and quotas that refer to the object are then postponed until the change has been applied. Unlike
	// Provides, Changes does not say that the object will exist.
	Changes string
}

// SDK returns a copy in the SDK's type, without the checks. To keep them, use [Resource.SDK], or pass
// the schema to customdiff.Generate.
func (s *Schema) SDK() *sdk.Schema {
	forwardGlobals()
	return lowerSchema(s)
}
