package sdkv2

import (
	"maps"
	"slices"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// plainProgram returns a program that runs the ValidateFuncs and ValidateDiagFuncs that the SDK skips.
// The SDK skips all those in a top-level attribute with an unknown anywhere inside. plainProgram
// returns nil if m has no such validator.
func plainProgram(m map[string]*sdk.Schema) *check.Program {
	return check.Compile(ShapeOf(m), plainFields(m, func(s *sdk.Schema) *check.Check {
		if s.Type != sdk.TypeList && s.Type != sdk.TypeSet {
			return nil
		}
		return when(func(v *value.Value) bool { return v.Partial }, plain(s))
	}))
}

func plainFields(m map[string]*sdk.Schema, of func(*sdk.Schema) *check.Check) *check.Check {
	var parts []*check.Check
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if m[name] != nil {
			parts = append(parts, check.Group(check.OpField, name, of(m[name])))
		}
	}
	return check.Group(check.OpAll, "", parts...)
}

func plain(s *sdk.Schema) *check.Check {
	// The SDK's validation leaves out a Default.
	configured := func(v *value.Value) bool { return !v.Defaulted || s.Default == nil }
	switch elem, block := elemOf(s); {
	case block != nil:
		return check.Group(check.OpEach, "", plainFields(block.SchemaMap(), plain))
	case s.Type == sdk.TypeList || s.Type == sdk.TypeSet:
		return check.Group(check.OpEach, "", plain(elem))
	case s.ValidateDiagFunc != nil:
		return when(configured, OfValidateDiagFunc(s.ValidateDiagFunc))
	case s.ValidateFunc != nil:
		return when(configured, OfValidateFunc(s.ValidateFunc))
	}
	return nil
}

func when(applies func(*value.Value) bool, c *check.Check) *check.Check {
	if c == nil {
		return nil
	}
	return &check.Check{Op: check.OpExpand, Expand: func(v *value.Value) (*check.Check, func(*outcome.Finding)) {
		if !applies(v) {
			return nil, nil
		}
		return c, nil
	}}
}
