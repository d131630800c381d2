package plantest

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// propose returns the new state that Terraform offers a provider: the
// configuration, with prior values for the computed attributes that it leaves out.
func propose(block *tfprotov5.SchemaBlock, prior, config tftypes.Value) tftypes.Value {
	if prior.IsNull() || config.IsNull() || !config.IsKnown() {
		return config
	}
	was, fields := contents[map[string]tftypes.Value](prior), maps.Clone(contents[map[string]tftypes.Value](config))
	for _, attribute := range block.Attributes {
		if attribute.Computed && fields[attribute.Name].IsNull() {
			fields[attribute.Name] = was[attribute.Name]
		}
	}
	for _, nested := range block.BlockTypes {
		fields[nested.TypeName] = proposeNested(nested, was[nested.TypeName], fields[nested.TypeName])
	}
	return tftypes.NewValue(config.Type(), fields)
}

func proposeNested(nested *tfprotov5.SchemaNestedBlock, prior, config tftypes.Value) tftypes.Value {
	if !repeats(nested) || !config.IsKnown() {
		return propose(nested.Block, prior, config)
	}
	was, blocks := slices.Clone(contents[[]tftypes.Value](prior)), slices.Clone(contents[[]tftypes.Value](config))
	for i, block := range blocks {
		if nested.Nesting == tfprotov5.SchemaNestedBlockNestingModeList {
			if i < len(was) {
				blocks[i] = propose(nested.Block, was[i], block)
			}
			continue
		}
		// A set's block continues a prior one that differs only in what is computed.
		same := func(old tftypes.Value) bool { return propose(nested.Block, old, block).Equal(old) }
		if j := slices.IndexFunc(was, same); j >= 0 {
			blocks[i] = was[j]
			was = slices.Delete(was, j, j+1)
		}
	}
	return tftypes.NewValue(config.Type(), blocks)
}

// repeats reports whether the blocks form a list or set. The SDK's only other kind is a single block.
func repeats(nested *tfprotov5.SchemaNestedBlock) bool {
	return nested.Nesting == tfprotov5.SchemaNestedBlockNestingModeList || nested.Nesting == tfprotov5.SchemaNestedBlockNestingModeSet
}

// contents unwraps a known value whose shape the schema guarantees. The result shares the value's memory.
func contents[T []tftypes.Value | map[string]tftypes.Value](value tftypes.Value) T {
	var inner T
	if err := value.As(&inner); err != nil {
		panic(err)
	}
	return inner
}
