package declare

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// RuleInput is the underlying type of schema.RuleInput. Users cannot reach its field.
type RuleInput = struct{ given Given }

// Given is what the engine gives to one call of a rule.
type Given struct {
	Args []check.Arg
	// Change is nil in a rule without On, and Plan in one without Sees.
	Change *check.Change
	Plan   check.PlannedObjects
}

// GivenTo returns what a schema.RuleInput holds.
func GivenTo(in RuleInput) Given { return in.given }

type rule[Input, Action any] = struct {
	Name, Description         string
	Inputs, Optional, Present []string
	On                        Action
	Sees                      []string
	Partial, Always, Uncached bool
	Check                     func(context.Context, Input, any) error
}

// Rule returns the tree of a schema.Rule.
func Rule[Input ~RuleInput, Action ~uint8](r rule[Input, Action]) *check.Check {
	if r.Check != nil {
		if own := check.OfRuleFunc(r.Check); own != nil && own.IsRule() { // made by Quota.Rule or Kind.Empty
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
		rule.Do = func(ctx context.Context, args []check.Arg, change *check.Change, plan check.PlannedObjects, meta any) error {
			return r.Check(ctx, Input{Given{args, change, plan}}, meta)
		}
	}
	return &check.Check{Op: check.OpRule, Name: r.Name, Description: r.Description, Rule: rule, Always: r.Always, Uncached: r.Uncached}
}
