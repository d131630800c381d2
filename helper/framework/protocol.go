package framework

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// This file converts one schema to the protocol's form, without the descriptions. A server can only
// convert all its schemas together, which is slow in a large provider.

func protocolBlock[A schema.Attribute, B schema.Block](ctx context.Context, attributes map[string]A, blocks map[string]B) *tfprotov6.SchemaBlock {
	converted := &tfprotov6.SchemaBlock{Attributes: protocolAttributes(ctx, attributes)}
	for name, block := range blocks {
		object := block.GetNestedObject()
		nesting, _ := nestingOf(ctx, block.Type())
		converted.BlockTypes = append(converted.BlockTypes, &tfprotov6.SchemaNestedBlock{
			TypeName: name, Nesting: nesting, Block: protocolBlock(ctx, object.GetAttributes(), object.GetBlocks()),
		})
	}
	return converted
}

func protocolAttributes[A schema.Attribute](ctx context.Context, attributes map[string]A) (all []*tfprotov6.SchemaAttribute) {
	for name, a := range attributes {
		converted := &tfprotov6.SchemaAttribute{
			Name: name, Required: a.IsRequired(), Optional: a.IsOptional(), Computed: a.IsComputed(),
			Sensitive: a.IsSensitive(), WriteOnly: a.IsWriteOnly(),
		}
		if nested, ok := schema.Attribute(a).(schema.NestedAttribute); ok {
			_, nesting := nestingOf(ctx, a.GetType())
			converted.NestedType = &tfprotov6.SchemaObject{Nesting: nesting, Attributes: protocolAttributes(ctx, nested.GetNestedObject().GetAttributes())}
		} else {
			converted.Type = a.GetType().TerraformType(ctx)
		}
		all = append(all, converted)
	}
	return all
}

// nestingOf returns the nesting mode of a block, and of a nested attribute, that has the type.
func nestingOf(ctx context.Context, t attr.Type) (tfprotov6.SchemaNestedBlockNestingMode, tfprotov6.SchemaObjectNestingMode) {
	switch t.TerraformType(ctx).(type) {
	case tftypes.List:
		return tfprotov6.SchemaNestedBlockNestingModeList, tfprotov6.SchemaObjectNestingModeList
	case tftypes.Set:
		return tfprotov6.SchemaNestedBlockNestingModeSet, tfprotov6.SchemaObjectNestingModeSet
	case tftypes.Map:
		return tfprotov6.SchemaNestedBlockNestingModeMap, tfprotov6.SchemaObjectNestingModeMap
	}
	return tfprotov6.SchemaNestedBlockNestingModeSingle, tfprotov6.SchemaObjectNestingModeSingle
}
