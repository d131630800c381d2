package schema

import (
	"context"
	"fmt"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// DefaultValue calls [sdk.Schema.DefaultValue].
func (s *Schema) DefaultValue() (any, error) {
	return (&sdk.Schema{Default: s.Default, DefaultFunc: s.DefaultFunc}).DefaultValue()
}

// GoString formats the schema's fields, not its address, for the %#v verb.
func (s *Schema) GoString() string { return fmt.Sprintf("*%#v", *s) }

// ZeroValue calls [sdk.Schema.ZeroValue].
func (s *Schema) ZeroValue() any { return lowerSchema(s).ZeroValue() }

// Diff calls [sdk.Resource.Diff], and runs the resource's checks.
func (r *Resource) Diff(ctx context.Context, s *terraform.InstanceState, c *terraform.ResourceConfig, meta any) (*terraform.InstanceDiff, error) {
	return r.SDK().Diff(ctx, s, c, meta)
}

// SimpleDiff calls [sdk.Resource.SimpleDiff], and runs the resource's checks.
func (r *Resource) SimpleDiff(ctx context.Context, s *terraform.InstanceState, c *terraform.ResourceConfig, meta any) (*terraform.InstanceDiff, error) {
	return r.SDK().SimpleDiff(ctx, s, c, meta)
}

// ReadDataApply calls [sdk.Resource.ReadDataApply], and runs the data source's
// checks before it reads.
func (r *Resource) ReadDataApply(ctx context.Context, d *terraform.InstanceDiff, meta any) (*terraform.InstanceState, diag.Diagnostics) {
	return r.SDK().ReadDataApply(ctx, d, meta)
}

// Apply calls [sdk.Resource.Apply].
func (r *Resource) Apply(ctx context.Context, s *terraform.InstanceState, d *terraform.InstanceDiff, meta any) (*terraform.InstanceState, diag.Diagnostics) {
	return lowerBlock(r).Apply(ctx, s, d, meta)
}

// RefreshWithoutUpgrade calls [sdk.Resource.RefreshWithoutUpgrade].
func (r *Resource) RefreshWithoutUpgrade(ctx context.Context, s *terraform.InstanceState, meta any) (*terraform.InstanceState, diag.Diagnostics) {
	return lowerBlock(r).RefreshWithoutUpgrade(ctx, s, meta)
}

// Validate calls [sdk.Resource.Validate].
func (r *Resource) Validate(c *terraform.ResourceConfig) diag.Diagnostics {
	return lowerBlock(r).Validate(c)
}

// Data calls [sdk.Resource.Data].
func (r *Resource) Data(s *terraform.InstanceState) *ResourceData { return lowerBlock(r).Data(s) }

// TestResourceData calls [sdk.Resource.TestResourceData].
func (r *Resource) TestResourceData() *ResourceData { return lowerBlock(r).TestResourceData() }

// ShimInstanceStateFromValue calls [sdk.Resource.ShimInstanceStateFromValue].
func (r *Resource) ShimInstanceStateFromValue(state cty.Value) (*terraform.InstanceState, error) {
	return lowerBlock(r).ShimInstanceStateFromValue(state)
}

// ProtoSchema calls [sdk.Resource.ProtoSchema]. The function that it returns
// describes the resource as it is when that function is called.
func (r *Resource) ProtoSchema(ctx context.Context) func() *tfprotov5.Schema {
	return func() *tfprotov5.Schema {
		forwardGlobals()
		return lowerBlock(r).ProtoSchema(ctx)()
	}
}

// ProtoIdentitySchema calls [sdk.Resource.ProtoIdentitySchema]. It returns nil
// for a resource without an identity.
func (r *Resource) ProtoIdentitySchema(ctx context.Context) func() *tfprotov5.ResourceIdentitySchema {
	if r.Identity == nil {
		return nil
	}
	return func() *tfprotov5.ResourceIdentitySchema {
		forwardGlobals()
		return lowerBlock(r).ProtoIdentitySchema(ctx)()
	}
}

// InternalIdentityValidate calls [sdk.ResourceIdentity.InternalIdentityValidate].
func (ri *ResourceIdentity) InternalIdentityValidate() error {
	return lowerIdentity(ri).InternalIdentityValidate()
}
