package declare

import (
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
)

type derived[Input, Validator any] = struct {
	From                []string
	Value               func(Input) any
	NetworkValidators   []Validator
	Provides            string
	ProvidesIn, Exposes []string
	Changes             string
}

// Derived returns the trees of a map of schema.Derived, in the order of their names.
func Derived[D ~derived[Input, Validator], Input ~RuleInput, Validator check.Validator](all map[string]D) (parts []*check.Check) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		d := derived[Input, Validator](all[name])
		attribute := &check.Derived{From: d.From}
		if d.Value != nil {
			attribute.Value = func(sources []check.Arg) any { return d.Value(Input{Given{Args: sources}}) }
		}
		naming := check.Naming{Provides: d.Provides, ProvidesIn: d.ProvidesIn, Exposes: d.Exposes, Changes: d.Changes}
		parts = append(parts, check.DeclareDerived(name, attribute, check.Declare(nil, d.NetworkValidators, naming, true)))
	}
	return parts
}
