package schema

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// A Rule checks several attributes together. It runs when any of its inputs is
// new or has changed, and can be used on any resource or block that has them.
//
// A path is relative to that resource or block, and written as for
// [ResourceData.Get]: "zone", "disk.0.size", "tags.env".
//
// An input counts as unknown while it names an object that the plan has yet to create or
// change; the attribute's validation.Exists says what it names. A rule reports nothing if
// a check has rejected one of its inputs.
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

	// Present are paths of which the rule only asks [RuleInput.IsSet]. It does not
	// wait for them: an unknown value counts as set.
	Present []string

	// On, if set, makes this a rule about one change of one resource. It then runs once for
	// each such change, whatever its inputs, and is never cached. It may read any path with
	// [RuleInput.Prior] and [RuleInput.Planned]. With no inputs it is about the whole
	// resource, and waits until all of the configuration is known, unless On is just
	// OnDelete|OnReplace: that guards the old object, and so never waits.
	//
	// Such a rule belongs on the resource itself, and runs only under one of Preflight's
	// servers.
	On Action

	// Sees lists the kinds that the rule reads from the plan, with [RuleInput.Object] and
	// [RuleInput.Objects]. It does not wait for an object of those kinds that it can read, but
	// still does for one that another alias, or a resource with Changes, is to change.
	//
	// Such a rule is never cached. If a resource that is planned later could take its
	// objection away, the rule runs again before that is reported.
	Sees []string

	// Partial runs the rule although some of its values are unknown. They read as unset.
	Partial bool

	// Always runs the rule on unchanged inputs too.
	Always bool

	// Uncached runs the rule for each resource, even where the inputs are equal.
	Uncached bool

	// Check returns errors as a [NetworkValidator] does. One that has not been
	// through [RuleInput.Blame] points at the first input.
	Check func(ctx context.Context, in RuleInput, meta any) error
}

// Action is what a change does to a resource. In [Rule.On], combine several with |.
type Action uint8

const (
	OnCreate  = Action(model.Create)
	OnUpdate  = Action(model.Update)
	OnReplace = Action(model.Replace) // is neither a create, an update nor a delete
	OnDelete  = Action(model.Delete)  // removed from the configuration, or destroyed
)

func (r Rule) declare() *check.Check {
	if r.Check != nil {
		if own := check.OfRuleFunc(r.Check); own != nil && own.IsRule() { // a quota's, or Kind.Empty
			return &check.Check{Op: own.Op, Name: r.Name, Description: r.Description, Quota: own.Quota, Rule: own.Rule}
		}
	}
	rule := &check.Rule{On: model.Action(r.On), Partial: r.Partial, Sees: r.Sees}
	for need, paths := range [...][]string{check.NeedValue: r.Inputs, check.NeedOptional: r.Optional, check.NeedPresence: r.Present} {
		for _, path := range paths {
			rule.Inputs = append(rule.Inputs, check.Input{Path: path, Need: check.Need(need)})
		}
	}
	if r.Check != nil {
		rule.ID = funcs.IDOf(r.Check)
		rule.Do = func(ctx context.Context, args []check.Arg, change *check.Change, plan check.Plan, meta any) error {
			return r.Check(ctx, RuleInput{args, change, plan}, meta)
		}
	}
	return &check.Check{Op: check.OpRule, Name: r.Name, Description: r.Description, Rule: rule, Always: r.Always, Uncached: r.Uncached}
}
