package framework

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
)

// This file finds the validators that Config has not collected.

// noteCalled tells the wrapper that the Framework has called v on a value.
func (v Validator) noteCalled(ctx context.Context, config tfsdk.Config, at path.Path) {
	var names []string
	for _, step := range at.Steps() {
		if name, ok := step.(path.PathStepAttributeName); ok {
			names = append(names, string(name))
		}
	}
	host.ValidatorCalled(ctx, strings.Join(names, "."), func() bool {
		return slices.ContainsFunc(validatorsOf(partAt(config, at)), v.isCopyOf)
	})
}

// partAt returns the part of the schema that describes the value at a path, or nil.
func partAt(config tfsdk.Config, at path.Path) tftypes.AttributePathStepper {
	var part tftypes.AttributePathStepper = config.Schema
	for _, step := range at.Steps() {
		if part == nil {
			break
		}
		next, _ := part.ApplyTerraform5AttributePathStep(schemaStep(step)) // nil on an error
		part, _ = next.(tftypes.AttributePathStepper)
	}
	return part
}

// schemaStep leaves out which element a step selects, since all have the same schema.
func schemaStep(step path.PathStep) tftypes.AttributePathStep {
	switch step := step.(type) {
	case path.PathStepAttributeName:
		return tftypes.AttributeName(step)
	case path.PathStepElementKeyInt:
		return tftypes.ElementKeyInt(0)
	case path.PathStepElementKeyString:
		return tftypes.ElementKeyString("")
	}
	return tftypes.ElementKeyValue{}
}

// isCopyOf reports whether listed is the same Validator. DeepEqual takes two slices for equal if
// they share their memory, even slices of functions.
func (v Validator) isCopyOf(listed validator.Describer) bool {
	found, ok := listed.(ours)
	if !ok {
		return false
	}
	other := found.validator()
	sameFunc := funcs.IDOf(v.NetworkValidateFunc) == funcs.IDOf(other.NetworkValidateFunc)
	v.NetworkValidateFunc, other.NetworkValidateFunc = nil, nil
	return sameFunc && reflect.DeepEqual(v, other)
}

type describedKey struct{}

// nestedPaths returns the path of each validator that has one of ours inside it. A call cannot show
// them all, since one such as stringvalidator.Any stops at the first part that passes.
func nestedPaths(sites []site) (paths []string) {
	for _, s := range sites {
		if slices.ContainsFunc(s.validators, hasOursInside) {
			paths = append(paths, s.path)
		}
	}
	return paths
}

// hasOursInside relies on v to build its description from those of its parts, with the same context.
func hasOursInside(v validator.Describer) (described bool) {
	if _, listed := v.(ours); listed || v == nil {
		return false
	}
	v.Description(context.WithValue(context.Background(), describedKey{}, &described))
	return described
}

func noteDescribed(ctx context.Context) {
	if described, ok := ctx.Value(describedKey{}).(*bool); ok {
		*described = true
	}
}
