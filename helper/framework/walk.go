package framework

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// The Framework's interfaces for the parts of a schema are internal. Those of its package for
// resources have the same methods, and so fit the parts of any schema.

// site is an attribute, a block or a nested object, with its validators.
type site struct {
	path       string
	onElements bool // it is the nested object of the collection at path
	validators []validator.Describer
}

// sitesOf lists the parts of a schema that have validators, in a fixed order.
func sitesOf(config tfsdk.Config) []site {
	var w walker
	walkAttributes(&w, "", config.Schema.GetAttributes())
	walkBlocks(&w, "", config.Schema.GetBlocks())
	return w.sites
}

type walker struct{ sites []site }

func (w *walker) add(path string, onElements bool, part tftypes.AttributePathStepper) {
	if validators := validatorsOf(part); len(validators) > 0 {
		w.sites = append(w.sites, site{path, onElements, validators})
	}
}

func walkAttributes[A schema.Attribute](w *walker, prefix string, attributes map[string]A) {
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		a := schema.Attribute(attributes[name])
		w.add(prefix+name, false, a)
		if nested, ok := a.(schema.NestedAttribute); ok {
			object := nested.GetNestedObject()
			if !isSingle(a) {
				w.add(prefix+name, true, object)
			}
			walkAttributes(w, prefix+name+".", object.GetAttributes())
		}
	}
}

func walkBlocks[B schema.Block](w *walker, prefix string, blocks map[string]B) {
	for _, name := range slices.Sorted(maps.Keys(blocks)) {
		block := blocks[name]
		object := block.GetNestedObject()
		w.add(prefix+name, false, block)
		if !isSingle(block) {
			w.add(prefix+name, true, object)
		}
		walkAttributes(w, prefix+name+".", object.GetAttributes())
		walkBlocks(w, prefix+name+".", object.GetBlocks())
	}
}

// isSingle reports whether a nested attribute or block is one object. Its nested object then only
// repeats its validators.
func isSingle(part tftypes.AttributePathStepper) bool {
	_, ok := part.(interface{ ObjectValidators() []validator.Object })
	return ok
}

// validatorsOf returns the validators of an attribute, a block or a nested object.
func validatorsOf(part tftypes.AttributePathStepper) []validator.Describer {
	switch part := part.(type) {
	case interface{ BoolValidators() []validator.Bool }:
		return describers(part.BoolValidators())
	case interface{ DynamicValidators() []validator.Dynamic }:
		return describers(part.DynamicValidators())
	case interface{ Float32Validators() []validator.Float32 }:
		return describers(part.Float32Validators())
	case interface{ Float64Validators() []validator.Float64 }:
		return describers(part.Float64Validators())
	case interface{ Int32Validators() []validator.Int32 }:
		return describers(part.Int32Validators())
	case interface{ Int64Validators() []validator.Int64 }:
		return describers(part.Int64Validators())
	case interface{ ListValidators() []validator.List }:
		return describers(part.ListValidators())
	case interface{ MapValidators() []validator.Map }:
		return describers(part.MapValidators())
	case interface{ NumberValidators() []validator.Number }:
		return describers(part.NumberValidators())
	case interface{ ObjectValidators() []validator.Object }:
		return describers(part.ObjectValidators())
	case interface{ SetValidators() []validator.Set }:
		return describers(part.SetValidators())
	case interface{ StringValidators() []validator.String }:
		return describers(part.StringValidators())
	}
	return nil
}

func describers[V validator.Describer](validators []V) []validator.Describer {
	all := make([]validator.Describer, len(validators))
	for i, v := range validators {
		all[i] = v
	}
	return all
}
