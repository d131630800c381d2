package schema

import sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// FromSDK returns a copy of the SDK's Schema or Resource in this package's
// types, nested schemas included, so that checks can be added to what a library
// built. It returns nil for nil.
//
//	tags := schema.FromSDK[schema.Schema](library.TagsSchema())
//	user := schema.FromSDK[schema.Resource](library.UserResource())
func FromSDK[T Schema | Resource, S sdk.Schema | sdk.Resource, _ interface {
	*T
	SDK() *S
}](v *S) *T {
	return liftElem(v).(*T)
}

// liftElem converts the SDK's *Schema and *Resource to ours, and returns anything else as it is.
// Lifting is the reverse of lowering.
func liftElem(elem any) any {
	switch elem := elem.(type) {
	case *sdk.Schema:
		return liftSchema(elem)
	case *sdk.Resource:
		return liftResource(elem)
	}
	return elem
}

func liftMap(m map[string]*sdk.Schema) map[string]*Schema {
	if m == nil {
		return nil
	}
	lifted := make(map[string]*Schema, len(m))
	for name, s := range m {
		lifted[name] = liftSchema(s)
	}
	return lifted
}

func liftSchemaFunc(f func() map[string]*sdk.Schema) func() map[string]*Schema {
	if f == nil {
		return nil
	}
	return func() map[string]*Schema { return liftMap(f()) }
}

func liftIdentity(id *sdk.ResourceIdentity) *ResourceIdentity {
	if id == nil {
		return nil
	}
	return &ResourceIdentity{
		Version:           id.Version,
		SchemaFunc:        liftSchemaFunc(id.SchemaFunc),
		IdentityUpgraders: id.IdentityUpgraders,
	}
}

func liftSchema(s *sdk.Schema) *Schema {
	if s == nil {
		return nil
	}
	return &Schema{
		Type:                  s.Type,
		ConfigMode:            s.ConfigMode,
		Required:              s.Required,
		Optional:              s.Optional,
		RequiredForImport:     s.RequiredForImport,
		OptionalForImport:     s.OptionalForImport,
		Computed:              s.Computed,
		ForceNew:              s.ForceNew,
		DiffSuppressFunc:      s.DiffSuppressFunc,
		DiffSuppressOnRefresh: s.DiffSuppressOnRefresh,
		Default:               s.Default,
		DefaultFunc:           s.DefaultFunc,
		Description:           s.Description,
		InputDefault:          s.InputDefault,
		StateFunc:             s.StateFunc,
		Elem:                  liftElem(s.Elem),
		MaxItems:              s.MaxItems,
		MinItems:              s.MinItems,
		Set:                   s.Set,
		ComputedWhen:          s.ComputedWhen,
		ConflictsWith:         s.ConflictsWith,
		ExactlyOneOf:          s.ExactlyOneOf,
		AtLeastOneOf:          s.AtLeastOneOf,
		RequiredWith:          s.RequiredWith,
		Deprecated:            s.Deprecated,
		ValidateFunc:          s.ValidateFunc,
		ValidateDiagFunc:      s.ValidateDiagFunc,
		Sensitive:             s.Sensitive,
		WriteOnly:             s.WriteOnly,
	}
}

func liftResource(r *sdk.Resource) *Resource {
	if r == nil {
		return nil
	}
	return &Resource{
		Schema:                            liftMap(r.Schema),
		SchemaFunc:                        liftSchemaFunc(r.SchemaFunc),
		SchemaVersion:                     r.SchemaVersion,
		Identity:                          liftIdentity(r.Identity),
		MigrateState:                      r.MigrateState,
		StateUpgraders:                    r.StateUpgraders,
		Create:                            r.Create,
		Read:                              r.Read,
		Update:                            r.Update,
		Delete:                            r.Delete,
		Exists:                            r.Exists,
		CreateContext:                     r.CreateContext,
		ReadContext:                       r.ReadContext,
		UpdateContext:                     r.UpdateContext,
		DeleteContext:                     r.DeleteContext,
		CreateWithoutTimeout:              r.CreateWithoutTimeout,
		ReadWithoutTimeout:                r.ReadWithoutTimeout,
		UpdateWithoutTimeout:              r.UpdateWithoutTimeout,
		DeleteWithoutTimeout:              r.DeleteWithoutTimeout,
		CustomizeDiff:                     r.CustomizeDiff,
		Importer:                          r.Importer,
		DeprecationMessage:                r.DeprecationMessage,
		Timeouts:                          (*ResourceTimeout)(r.Timeouts),
		Description:                       r.Description,
		UseJSONNumber:                     r.UseJSONNumber,
		EnableLegacyTypeSystemApplyErrors: r.EnableLegacyTypeSystemApplyErrors,
		EnableLegacyTypeSystemPlanErrors:  r.EnableLegacyTypeSystemPlanErrors,
		ResourceBehavior:                  r.ResourceBehavior,
		ValidateRawResourceConfigFuncs:    r.ValidateRawResourceConfigFuncs,
	}
}
