package schema

import sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// To lower a struct is to copy it into the SDK's type, without its checks. Lowering keeps nil as nil,
// and never writes to its argument.

func lowerMap(m map[string]*Schema) map[string]*sdk.Schema {
	if m == nil {
		return nil
	}
	lowered := make(map[string]*sdk.Schema, len(m))
	for name, s := range m {
		lowered[name] = lowerSchema(s)
	}
	return lowered
}

func lowerFunc(f func() map[string]*Schema) func() map[string]*sdk.Schema {
	if f == nil {
		return nil
	}
	return func() map[string]*sdk.Schema { return lowerMap(f()) }
}

// lowerElem returns a ValueType, or a pointer to one of the SDK's types, as it is.
func lowerElem(elem any) any {
	switch elem := elem.(type) {
	case *Schema:
		return lowerSchema(elem)
	case *Resource:
		return lowerBlock(elem)
	}
	return elem
}

func lowerIdentity(ri *ResourceIdentity) *sdk.ResourceIdentity {
	if ri == nil {
		return nil
	}
	return &sdk.ResourceIdentity{Version: ri.Version, SchemaFunc: lowerFunc(ri.SchemaFunc), IdentityUpgraders: ri.IdentityUpgraders}
}

func lowerSchema(s *Schema) *sdk.Schema {
	if s == nil {
		return nil
	}
	return &sdk.Schema{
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
		Elem:                  lowerElem(s.Elem),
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

func lowerBlock(r *Resource) *sdk.Resource {
	if r == nil {
		return nil
	}
	lowered := withoutSchema(r)
	lowered.Schema, lowered.SchemaFunc = lowerMap(r.Schema), lowerFunc(r.SchemaFunc)
	return lowered
}

// withoutSchema lowers all but Schema and SchemaFunc.
func withoutSchema(r *Resource) *sdk.Resource {
	return &sdk.Resource{
		SchemaVersion:                     r.SchemaVersion,
		Identity:                          lowerIdentity(r.Identity),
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
		Timeouts:                          (*sdk.ResourceTimeout)(r.Timeouts),
		Description:                       r.Description,
		UseJSONNumber:                     r.UseJSONNumber,
		EnableLegacyTypeSystemApplyErrors: r.EnableLegacyTypeSystemApplyErrors,
		EnableLegacyTypeSystemPlanErrors:  r.EnableLegacyTypeSystemPlanErrors,
		ResourceBehavior:                  r.ResourceBehavior,
		ValidateRawResourceConfigFuncs:    r.ValidateRawResourceConfigFuncs,
	}
}
