package schema

import (
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
)

// Resource describes a resource, a data source or a block. It has the fields of
// [sdk.Resource], which documents them, and fields for checks.
type Resource struct {
	Schema                            map[string]*Schema
	SchemaFunc                        func() map[string]*Schema
	SchemaVersion                     int
	Identity                          *ResourceIdentity
	MigrateState                      StateMigrateFunc
	StateUpgraders                    []StateUpgrader
	Create                            CreateFunc
	Read                              ReadFunc
	Update                            UpdateFunc
	Delete                            DeleteFunc
	Exists                            ExistsFunc
	CreateContext                     CreateContextFunc
	ReadContext                       ReadContextFunc
	UpdateContext                     UpdateContextFunc
	DeleteContext                     DeleteContextFunc
	CreateWithoutTimeout              CreateContextFunc
	ReadWithoutTimeout                ReadContextFunc
	UpdateWithoutTimeout              UpdateContextFunc
	DeleteWithoutTimeout              DeleteContextFunc
	CustomizeDiff                     CustomizeDiffFunc
	Importer                          *ResourceImporter
	DeprecationMessage                string
	Timeouts                          *ResourceTimeout
	Description                       string
	UseJSONNumber                     bool
	EnableLegacyTypeSystemApplyErrors bool
	EnableLegacyTypeSystemPlanErrors  bool
	ResourceBehavior                  ResourceBehavior
	ValidateRawResourceConfigFuncs    []ValidateRawResourceConfigFunc

	// Rules check several attributes together. On the Elem of a block they run
	// for each element.
	Rules []Rule

	// Derived are attributes that only the checks see, by name. They belong on a
	// resource or data source, not on a block.
	Derived map[string]Derived
}

// SchemaMap returns the result of SchemaFunc if that is set, or else Schema.
func (r *Resource) SchemaMap() map[string]*Schema {
	if r.SchemaFunc == nil {
		return r.Schema
	}
	return r.SchemaFunc()
}

// SDK returns a copy in the SDK's type, with its checks. They run after a resource's CustomizeDiff, or
// before a data source's read. A Resource that can read but not create counts as a data source.
//
// SDK does not call a SchemaFunc, and assumes that its schema has checks. Serve the result with [Wrap]
// to get warnings, settings and shared requests.
func (r *Resource) SDK() *sdk.Resource {
	if r == nil {
		return nil
	}
	forwardGlobals()
	reads := r.Read != nil || r.ReadContext != nil || r.ReadWithoutTimeout != nil
	creates := r.Create != nil || r.CreateContext != nil || r.CreateWithoutTimeout != nil
	return site{dataSource: reads && !creates}.compile(r)
}

// InternalValidate does what [sdk.Resource.InternalValidate] does, and also
// reports checks and rules that do not fit the schema.
func (r *Resource) InternalValidate(topSchemaMap InternalMap, writable bool) error {
	forwardGlobals()
	if err := lowerBlock(r).InternalValidate(lowerMap(topSchemaMap), writable); err != nil {
		return err
	}
	return r.mistakes(&check.Kinds{})
}

// ResourceIdentity has the fields of [sdk.ResourceIdentity], which documents them.
type ResourceIdentity struct {
	Version           int64
	SchemaFunc        func() map[string]*Schema
	IdentityUpgraders []IdentityUpgrader
}

// SchemaMap returns the result of SchemaFunc, or nil if there is none.
func (ri *ResourceIdentity) SchemaMap() map[string]*Schema {
	if ri != nil && ri.SchemaFunc != nil {
		return ri.SchemaFunc()
	}
	return nil
}
