package schema

import sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// To lower a struct is to copy it into the SDK's type, without its checks. Lowering keeps nil as nil,
// and never writes to its argument.

func lowerMap(m map[string]*Schema) map[string]*sdk.Schema {
	if m == nil {
		return nil
	}
	lowered, slab := make(map[string]*sdk.Schema, len(m)), make([]sdk.Schema, len(m))
	for name, s := range m {
		lowered[name] = lowerInto(&slab[0], s)
		slab = slab[1:]
	}
	return lowered
}

func lowerFunc(f func() map[string]*Schema) func() map[string]*sdk.Schema {
	if f == nil {
		return nil
	}
	return func() map[string]*sdk.Schema { return lowerMap(f()) }
}

func lowerSchema(s *Schema) *sdk.Schema { return lowerInto(new(sdk.Schema), s) }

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

func lowerInto(to *sdk.Schema, s *Schema) *sdk.Schema {
	if s == nil {
		return nil
	}
	copyFields(to, s)
	to.Elem = lowerElem(s.Elem)
	return to
}

// copyFields copies all but Elem.
func copyFields(to *sdk.Schema, s *Schema) {
	to.Type = s.Type
	to.ConfigMode = s.ConfigMode
	to.Required = s.Required
	to.Optional = s.Optional
	to.RequiredForImport = s.RequiredForImport
	to.OptionalForImport = s.OptionalForImport
	to.Computed = s.Computed
	to.ForceNew = s.ForceNew
	to.DiffSuppressFunc = s.DiffSuppressFunc
	to.DiffSuppressOnRefresh = s.DiffSuppressOnRefresh
	to.Default = s.Default
	to.DefaultFunc = s.DefaultFunc
	to.Description = s.Description
	to.InputDefault = s.InputDefault
	to.StateFunc = s.StateFunc
	to.MaxItems = s.MaxItems
	to.MinItems = s.MinItems
	to.Set = s.Set
	to.ComputedWhen = s.ComputedWhen
	to.ConflictsWith = s.ConflictsWith
	to.ExactlyOneOf = s.ExactlyOneOf
	to.AtLeastOneOf = s.AtLeastOneOf
	to.RequiredWith = s.RequiredWith
	to.Deprecated = s.Deprecated
	to.ValidateFunc = s.ValidateFunc
	to.ValidateDiagFunc = s.ValidateDiagFunc
	to.Sensitive = s.Sensitive
	to.WriteOnly = s.WriteOnly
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
