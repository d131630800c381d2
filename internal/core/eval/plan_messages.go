package eval

import (
	"cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file has the wording for rules that read the plan, for derived attributes and for Empty.

var (
	planNotKnown        = reason{outcome.Unknown, "it reads the plan, and there is none yet"}.findings()
	readsChangingObject = reason{outcome.Planned, "it reads an object that this plan has yet to create or change"}.findings()
	deleteIsNext        = reason{outcome.OtherAction, "it only warns, and the API is about to judge the delete"}.findings()
	parentHasNoName     = reason{outcome.Unset, "the object has no name"}.findings()

	derivationPanicked = outcome.One(outcome.Bug, "the function that derives the value panicked")

	planMayChangeLater = words.Own("If another resource in this configuration puts that right, add a depends_on for that resource.")
	planInDoubt        = words.Own("This is only a warning, because it rests on another resource that may be tainted or no longer managed, " +
		"or whose name or place is not known.")
)

// describeParent names the innermost of the parents, as in `namespace "a" in region "b"`.
func describeParent(children *check.Check, within model.Name) words.Text {
	parent := model.Object{Kind: children.Kind(), Names: []model.Name{within}}.Parent(len(within.Parents) - 1)
	parent.Kind.Name = cmp.Or(parent.Kind.Name, "object")
	return Describe(parent.Kind, parent.Names[0])
}

// notEmpty says that a number of children stay, and names those that are shown.
func notEmpty(children *check.Check, within model.Name, shown []string, count int) outcome.Finding {
	var names []words.Text
	for _, text := range shown {
		names = append(names, describe(children, model.Name{Own: words.Public(text)}))
	}
	left := words.Join(", ", names...)
	switch more := count - len(shown); {
	case len(shown) == 0:
		left = words.Sprintf("%d of the kind %s", count, words.Own(children.Name))
	case more > 0:
		left = words.Sprintf("%s and %d more", left, more)
	}
	return outcome.Finding{
		Kind:    outcome.Warned,
		Code:    outcome.NotEmpty,
		Message: words.Sprintf("this plan deletes %s, which is not empty", describeParent(children, within)),
		Detail: words.Sprintf("It still holds %s.\nThe plan has shown nothing that deletes or moves those. "+
			"The API may refuse the delete, or delete them too.", left),
	}
}

func mayNotBeEmpty(children *check.Check, within model.Name, failure outcome.Finding) outcome.Finding {
	return outcome.Finding{
		Kind:    outcome.Unsure,
		Code:    failure.CodeOr(outcome.NoAnswer),
		Message: words.Sprintf("this plan deletes %s, which may not be empty", describeParent(children, within)),
		Detail:  words.Sprintf("The API did not say whether it holds any %s: %s", words.Own(children.Name), failure.Message),
	}
}
