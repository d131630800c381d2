package schema

import (
	"context"
	"fmt"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// A Rule checks several attributes together. It runs when any of its inputs is
// new or has changed, and can be used on any resource or block that has them.
//
// A path is relative to that resource or block, and written as for
// [ResourceData.Get]: "zone", "disk.0.size", "tags.env".
type Rule struct {
	// Name is what users write to skip the rule: letters, digits, _ and -.
	Name string

	// Inputs are paths whose values the rule needs. It does not run if one is
	// unset, and waits while one is unknown.
	Inputs []string

	// Optional are paths that may be unset. The rule waits while one is unknown.
	Optional []string

	// Present are paths of which the rule only asks [RuleInput.IsSet]. It does not
	// wait for them: an unknown value counts as set.
	Present []string

	// Always runs the rule on unchanged inputs too.
	Always bool

	// Uncached runs the rule for each resource, even where the inputs are equal.
	Uncached bool

	// Check returns errors as a [NetworkValidator] does. One that has not been
	// through [RuleInput.Blame] points at the first input.
	Check func(ctx context.Context, in RuleInput, meta any) error
}

// RuleInput gives a rule its inputs. Its methods panic, which is reported as the
// provider's bug, on a path that the rule has not declared.
type RuleInput struct {
	args []check.Arg
}

// Get returns a path of Inputs or Optional in the type that [ResourceData.Get]
// uses. An unset one is that type's zero value.
func (in RuleInput) Get(path string) any {
	switch arg := in.arg(path); {
	case arg.Need == check.NeedPresence:
		panic(fmt.Sprintf("the rule reads %q, which it lists only in Present", path))
	case arg.Value == nil:
		return arg.Shape.Zero()
	default:
		return arg.Value.Go()
	}
}

// IsSet reports whether the user has set the path. A default does not count, and
// neither does an empty list, set or map.
func (in RuleInput) IsSet(path string) bool { return in.arg(path).Set }

// Blame points err at one of the rule's paths. It returns nil for nil.
func (in RuleInput) Blame(path string, err error) error {
	return outcome.Below(in.arg(path).Path, err)
}

func (in RuleInput) arg(path string) check.Arg {
	i := slices.IndexFunc(in.args, func(arg check.Arg) bool { return arg.Path == path })
	if i < 0 {
		panic(fmt.Sprintf("the rule uses %q, which is not among its inputs", path))
	}
	return in.args[i]
}

func (r Rule) declare() *check.Check {
	rule := &check.Rule{}
	for need, paths := range [...][]string{check.NeedValue: r.Inputs, check.NeedOptional: r.Optional, check.NeedPresence: r.Present} {
		for _, path := range paths {
			rule.Inputs = append(rule.Inputs, check.Input{Path: path, Need: check.Need(need)})
		}
	}
	if r.Check != nil {
		rule.ID = funcs.IDOf(r.Check)
		rule.Do = func(ctx context.Context, args []check.Arg, meta any) error {
			return r.Check(ctx, RuleInput{args}, meta)
		}
	}
	return &check.Check{Op: check.OpRule, Name: r.Name, Rule: rule, Always: r.Always, Uncached: r.Uncached}
}
