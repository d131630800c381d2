package plantest

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// objectSchema describes the attributes and blocks of a resource, block or nested attribute.
type objectSchema struct {
	attributes []*tfprotov6.SchemaAttribute
	blocks     []*tfprotov6.SchemaNestedBlock
}

func schemaOf(block *tfprotov6.SchemaBlock) objectSchema {
	if block == nil {
		return objectSchema{}
	}
	return objectSchema{block.Attributes, block.BlockTypes}
}

// propose returns the new state that Terraform offers a provider: the configuration,
// with prior values for the computed attributes that it leaves out. The values are one
// such object, or a collection of them.
func (s objectSchema) propose(prior, config tftypes.Value) tftypes.Value {
	if prior.IsNull() || config.IsNull() || !config.IsKnown() {
		return config
	}
	switch config.Type().(type) {
	case tftypes.List, tftypes.Set:
		return s.proposeElements(prior, config)
	}
	was, fields := contents[map[string]tftypes.Value](prior), maps.Clone(contents[map[string]tftypes.Value](config))
	if _, isMap := config.Type().(tftypes.Map); isMap {
		for key := range fields {
			if old, ok := was[key]; ok {
				fields[key] = s.propose(old, fields[key])
			}
		}
		return tftypes.NewValue(config.Type(), fields)
	}
	for _, a := range s.attributes {
		if a.Computed && fields[a.Name].IsNull() {
			fields[a.Name] = was[a.Name]
		} else if a.NestedType != nil {
			fields[a.Name] = objectSchema{attributes: a.NestedType.Attributes}.propose(was[a.Name], fields[a.Name])
		}
	}
	for _, nested := range s.blocks {
		fields[nested.TypeName] = schemaOf(nested.Block).propose(was[nested.TypeName], fields[nested.TypeName])
	}
	return tftypes.NewValue(config.Type(), fields)
}

func (s objectSchema) proposeElements(prior, config tftypes.Value) tftypes.Value {
	was, elements := slices.Clone(contents[[]tftypes.Value](prior)), slices.Clone(contents[[]tftypes.Value](config))
	_, isList := config.Type().(tftypes.List)
	for i, element := range elements {
		if isList {
			if i < len(was) {
				elements[i] = s.propose(was[i], element)
			}
			continue
		}
		// An element of a set corresponds to a prior one that differs only in computed attributes.
		same := func(old tftypes.Value) bool { return s.propose(old, element).Equal(old) }
		if j := slices.IndexFunc(was, same); j >= 0 {
			elements[i] = was[j]
			was = slices.Delete(was, j, j+1)
		}
	}
	return tftypes.NewValue(config.Type(), elements)
}

// repeats reports whether the blocks form a list or set, not a single block.
func repeats(nested *tfprotov6.SchemaNestedBlock) bool {
	return nested.Nesting == tfprotov6.SchemaNestedBlockNestingModeList || nested.Nesting == tfprotov6.SchemaNestedBlockNestingModeSet
}

// contents unwraps a known value whose shape the schema guarantees. The result shares the value's memory.
func contents[T []tftypes.Value | map[string]tftypes.Value](value tftypes.Value) T {
	var inner T
	if err := value.As(&inner); err != nil {
		panic(err)
	}
	return inner
}
