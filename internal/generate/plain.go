package generate

import (
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// Plain returns a program that runs the ValidateFuncs and ValidateDiagFuncs
// which the SDK leaves out: all those in a top-level attribute with an unknown
// anywhere inside. It returns nil if there can be none.
func Plain(m map[string]*sdk.Schema) *Program {
	var parts []*check.Check
	for _, field := range value.ShapeOf(m).Fields {
		if field.Kind != value.List && field.Kind != value.Set {
			continue
		}
		if validators := plain(field); validators != nil {
			parts = append(parts, check.Group(check.OpField, field.Name, when(partial, validators)))
		}
	}
	return Compile(m, check.Group(check.OpAll, "", parts...))
}

func partial(v *value.Value) bool { return v.Partial }

// configured leaves out a Default, as the SDK's validation does.
func configured(v *value.Value) bool { return !v.Defaulted || v.Shape.Schema.Default == nil }

func when(applies func(*value.Value) bool, c *check.Check) *check.Check {
	return &check.Check{Op: check.OpExpand, Expand: func(v *value.Value) (*check.Check, func(*outcome.Finding)) {
		if !applies(v) {
			return nil, nil
		}
		return c, nil
	}}
}

func plain(s *value.Shape) *check.Check {
	switch {
	case s.Kind == value.Object:
		parts := make([]*check.Check, len(s.Fields))
		for i, field := range s.Fields {
			parts[i] = check.Group(check.OpField, field.Name, plain(field))
		}
		return check.Group(check.OpAll, "", parts...)
	case s.Kind == value.List || s.Kind == value.Set:
		return check.Group(check.OpEach, "", plain(s.Elem))
	case s.Schema.ValidateDiagFunc != nil:
		return when(configured, check.OfValidateDiagFunc(s.Schema.ValidateDiagFunc))
	case s.Schema.ValidateFunc != nil:
		return when(configured, check.OfValidateFunc(s.Schema.ValidateFunc))
	}
	return nil
}
