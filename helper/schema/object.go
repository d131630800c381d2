package schema

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// Object is an object that some resource of the run provides, as the run will leave it.
type Object struct {
	// Name is "" while it is unknown. Parents are as in [Schema.ProvidesIn], with "" for one that
	// is unset or unknown. A placeholder stands for a name that is a secret.
	Name    string
	Parents []string

	// Action is what the run does to this name, or 0 if it stays as it is. A renamed object
	// appears under both names, as a delete and a create.
	Action Action

	// Values has what the resource lists in [Schema.Exposes], as planned, in the types of
	// [RuleInput.Get]. An unknown value is absent, and a deleted object has none.
	Values map[string]any
}

// Object returns the object of a kind in [Rule.Sees] that has the name, or that id. Parents are
// outermost first, and those that are left out may be any. It takes constant time.
//
// If the run has no such object, ask the API. Terraform shows no resource that stays as it is
// during an apply, so an object that the plan had may be missing then.
func (in RuleInput) Object(kind, name string, parents ...string) (Object, bool) {
	shown, ok := in.seen().Object(kind, name, parents)
	if !ok {
		return Object{}, false
	}
	return objectOf(shown), true
}

// Objects returns the objects of a kind in [Rule.Sees] within the parents, without the asking
// resource's own, sorted by parents and name. It takes time in proportion to its result.
//
// They are those that Terraform has shown so far, which includes all that the resource depends on.
// Of two resources that ask at the same time, at least one sees the other.
func (in RuleInput) Objects(kind string, parents ...string) []Object {
	var all []Object
	for _, shown := range in.seen().Objects(kind, parents) {
		all = append(all, objectOf(shown))
	}
	return all
}

func (in RuleInput) seen() check.Plan {
	if in.plan == nil {
		panic("the rule reads the plan, so it must list the kind in Sees")
	}
	return in.plan
}

func objectOf(shown model.Shown) Object {
	o := Object{Name: shown.Name.Own.String(), Action: Action(shown.Action), Values: make(map[string]any, len(shown.Exposed))}
	for _, parent := range shown.Name.Parents {
		o.Parents = append(o.Parents, parent.String())
	}
	for _, exposed := range shown.Exposed {
		o.Values[exposed.Path] = exposed.Value.Go()
	}
	return o
}
