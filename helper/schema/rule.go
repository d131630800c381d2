package schema

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// A Rule checks several attributes together. It runs when any of its inputs is
// new or has changed, and can be used on any resource or block that has them.
//
// A path is relative to that resource or block, and written as for
// [ResourceData.Get]: "zone", "disk.0.size", "tags.env".
//
// An input may name an object that the plan has yet to create or change. The rule then waits, as it
// does for an unknown input. Preflight learns what an attribute names from the Exists check on it.
//
// A rule reports nothing if a check has rejected one of its inputs.
type Rule struct {
	// Name is what users write to skip the rule: letters, digits, _ and -.
	Name string

	// Description says in a sentence what the rule checks; see [Settings.Describe].
	Description string

	// Inputs are paths whose values the rule needs. It does not run if one is
	// unset, and waits while one is unknown.
	Inputs []string

	// Optional are paths that may be unset. The rule waits while one is unknown.
	Optional []string

	// Present are paths that the rule passes only to [RuleInput.IsSet]. The rule does not wait for
	// them: an unknown value counts as set.
	Present []string

	// On, if set, makes the rule run once for each change of these kinds, even if its inputs are
	// unchanged. Such a rule is never cached. It may read any path with [RuleInput.Prior] and
	// [RuleInput.Planned].
	//
	// If the rule lists no inputs, it waits until the whole configuration of the resource is known. The
	// exception is a guard, whose On is exactly OnDelete|OnReplace. A guard protects the old object, so
	// it never waits.
	//
	// Put a rule with On on the resource itself, not on a block. It runs only if Preflight serves the
	// provider, as [Provider.GRPCProvider] and [Wrap] do.
	On Action

	// Sees lists the kinds of object that the rule reads from the plan, with [RuleInput.Object] and
	// [RuleInput.Objects]. The rule does not wait for such an object to be created or changed, since it
	// can read the planned values. It still waits if the change is made by another provider alias, or
	// by a resource with [Schema.Changes].
	//
	// A rule with Sees is never cached. If a resource that is planned later could make the rule pass,
	// Preflight runs the rule again before it reports the error.
	Sees []string

	// Partial runs the rule although some of its values are unknown. They read as unset.
	Partial bool

	// Always runs the rule on unchanged inputs too.
	Always bool

	// Uncached runs the rule for each resource, even where the inputs are equal.
	Uncached bool

	// Check returns errors as a [NetworkValidator] does. An error points at the first input, unless
	// [RuleInput.Blame] chooses another attribute.
	Check func(ctx context.Context, in RuleInput, meta any) error
}

// Action is what a change does to a resource. In [Rule.On], combine several with |.
type Action uint8

const (
	OnCreate  = Action(model.Create)
	OnUpdate  = Action(model.Update)
	OnReplace = Action(model.Replace) // OnCreate, OnUpdate and OnDelete do not include this
	OnDelete  = Action(model.Delete)  // removed from the configuration, or destroyed
)
