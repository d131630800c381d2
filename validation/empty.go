package validation

import (
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// Empty returns a rule for the resource that manages the innermost of the kind's Parents. When a
// plan deletes that resource, the rule warns of the objects that the API has in it and that the plan
// neither deletes nor moves, and names up to five. parents are the resource's attributes that hold
// its own name and those around it, one for each of Parents and in that order; "id" is its id.
//
// The kind needs ListIn, and the resources that manage its objects must say Provides. Terraform plans
// deletes in no order, so the rule never gives an error. It does not judge a replacement, whose
// children are planned only afterwards.
//
// The rule is named after the kind, as in no_job_left. Its Name and Description may be changed, but
// no other field.
func (k *Kind[K]) Empty(parents ...string) schema.Rule {
	children := *check.Of(k.Exists())
	switch {
	case children.Op == check.OpMistake:
	case len(k.Parents) == 0 || k.ListIn == nil:
		children = *check.Mistake("Empty needs the Parents and the ListIn of a %s", k.Name)
	case len(parents) != len(k.Parents):
		children = *check.Mistake("Empty needs an attribute for each of the %d Parents of a %s, and has %d", len(k.Parents), k.Name, len(parents))
	default:
		children.Parents = slices.Clone(children.Parents)
		for i, attribute := range parents {
			children.Parents[i].Attribute = attribute
		}
	}
	rule := &check.Check{Op: check.OpRule, Rule: &check.Rule{On: model.Delete, Empty: &children}}
	return schema.Rule{
		Name:        "no_" + notInName.ReplaceAllString(strings.ToLower(k.Name), "_") + "_left",
		Description: "No " + k.Name + " should be left in it when it is deleted.",
		Check:       check.Seal[schema.RuleInput](rule, calledDirectly),
	}
}
