package validation

import (
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// Empty returns a rule that warns when a plan deletes a parent that still holds objects of this kind.
// For example, a kind of job gives a rule for the resource that manages a namespace. The warning names
// up to five objects. Objects that the plan deletes or moves do not count.
//
// Put the rule on the resource that manages the last of the kind's Parents. For each of Parents, in
// order, give the attribute of that resource which holds its name. Give "id" for the resource's id.
//
// The kind needs ListIn or Keys, and the resources that manage its objects must set Provides. The rule
// never gives an error, because Terraform may plan the delete of a child after that of its parent. It
// does not run on a replacement, because Terraform plans the children only afterwards.
//
// The rule is named after the kind, as in no_job_left. Its Name and Description may be changed, but
// no other field.
func (k *Kind[K]) Empty(parents ...string) schema.Rule {
	children := *check.Of(k.Exists())
	switch {
	case children.Op == check.OpMistake:
	case len(k.Parents) == 0 || k.ListIn == nil && k.Keys == "":
		children = *check.Mistake("Empty needs the Parents and the ListIn of a %s, or its Keys", k.Name)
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
