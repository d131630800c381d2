package eval

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// derivationFault returns the check that reports a panic in a derived attribute's function. Values
// are derived where there is no log, so it calls the function once more for the stack.
func derivationFault(ctx context.Context) *check.Check {
	return &check.Check{Op: check.OpInspect, Inspect: func(v *value.Value) []outcome.Finding {
		return panics.Isolate(ctx, func() []outcome.Finding {
			v.Fault()
			return derivationPanicked
		})()
	}}
}
