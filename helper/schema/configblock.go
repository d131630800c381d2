package schema

import (
	"github.com/hashicorp/go-cty/cty"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// A ConfigBlock is a schema as Terraform sees it. It stands in for a type that
// is internal to the SDK, and has that type's methods. For its fields, or to
// pass it to another of the SDK's packages, use r.SDK().CoreConfigSchema().
type ConfigBlock struct {
	// This package cannot name the SDK's internal type, so the block is stored in the field
	// held.Provider.
	held terraform.ProviderSchema
}

// CoreConfigSchema calls [sdk.Resource.CoreConfigSchema].
func (r *Resource) CoreConfigSchema() *ConfigBlock {
	forwardGlobals()
	return &ConfigBlock{terraform.ProviderSchema{Provider: lowerBlock(r).CoreConfigSchema()}}
}

// CoreIdentitySchema calls [sdk.Resource.CoreIdentitySchema].
func (r *Resource) CoreIdentitySchema() (*ConfigBlock, error) {
	forwardGlobals()
	block, err := lowerBlock(r).CoreIdentitySchema()
	if err != nil {
		return nil, err
	}
	return &ConfigBlock{terraform.ProviderSchema{Provider: block}}, nil
}

// CoreConfigSchema is the block of the attributes in m, with no "id" added.
func (m InternalMap) CoreConfigSchema() *ConfigBlock {
	forwardGlobals()
	return &ConfigBlock{terraform.ProviderSchema{Provider: m.lower().CoreConfigSchema()}}
}

// holder lets a nil ConfigBlock behave as the SDK's nil block does.
func (b *ConfigBlock) holder() terraform.ProviderSchema {
	if b == nil {
		return terraform.ProviderSchema{}
	}
	return b.held
}

// ImpliedType returns the object type of the block's values.
func (b *ConfigBlock) ImpliedType() cty.Type { return b.holder().Provider.ImpliedType() }

// EmptyValue returns the value of a block in which nothing is set.
func (b *ConfigBlock) EmptyValue() cty.Value { return b.holder().Provider.EmptyValue() }

// CoerceValue converts in to the block's type, filling in what it leaves out.
func (b *ConfigBlock) CoerceValue(in cty.Value) (cty.Value, error) {
	return b.holder().Provider.CoerceValue(in)
}

// ApplyDiff calls [sdk.ApplyDiff].
func ApplyDiff(base cty.Value, d *terraform.InstanceDiff, schema *ConfigBlock) (cty.Value, error) {
	return sdk.ApplyDiff(base, d, schema.holder().Provider)
}

// JSONMapToStateValue calls [sdk.JSONMapToStateValue].
func JSONMapToStateValue(m map[string]any, block *ConfigBlock) (cty.Value, error) {
	return sdk.JSONMapToStateValue(m, block.holder().Provider)
}

// SetUnknowns calls [sdk.SetUnknowns].
func SetUnknowns(val cty.Value, schema *ConfigBlock) cty.Value {
	return sdk.SetUnknowns(val, schema.holder().Provider)
}
