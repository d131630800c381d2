package schema

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// Object describes an object that a resource manages, as it will be after this plan or apply. The
// resource declares it with [Schema.Provides].
type Object struct {
	// Name is "" while it is unknown, and a placeholder if it is sensitive. Parents are in the order of
	// [Schema.ProvidesIn], with "" for one that is unset or unknown.
	Name    string
	Parents []string

	// Action is what the plan does to the object of this name, or 0 if it does nothing. A renamed
	// object appears twice: as a delete of the old name, and as a create of the new one.
	Action Action

	// Values holds the planned values of the attributes in [Schema.Exposes], in the types of
	// [RuleInput.Get]. An unknown value is left out. A deleted object has no values.
	Values map[string]any
}

// Object returns the object that has the given name or id. The kind must be listed in [Rule.Sees]. Give
// the parents outermost first; a parent that you leave out matches any. Object takes constant time.
//
// If Object finds nothing, ask the API. During an apply, Terraform does not tell the provider about
// unchanged resources. So an object that was found during the plan may not be found then.
func (in RuleInput) Object(kind, name string, parents ...string) (Object, bool) {
	shown, ok := in.seen().Object(kind, name, parents)
	if !ok {
		return Object{}, false
	}
	own := shown.Describe()
	return objectOf(shown, &own), true
}

// Objects returns the objects of a kind within the parents, sorted by parents and name. The kind must
// be listed in [Rule.Sees]. The object of the resource that is being checked is left out. Objects takes
// time in proportion to its result.
//
// The result has only the objects that Terraform has sent to the provider so far. That includes all
// that the resource depends on. If two resources are checked at the same time, at least one sees the
// other.
//
// The slice is yours to sort or filter. The Parents and Values in it are shared with other calls, which
// may run at the same time, so do not change those.
func (in RuleInput) Objects(kind string, parents ...string) []Object {
	listed := in.seen().Objects(kind, parents)
	if len(listed) == 0 {
		return nil
	}
	all := make([]Object, len(listed))
	for i, shown := range listed {
		all[i] = objectOf(shown, shown.SharedDescription())
	}
	return all
}

func (in RuleInput) seen() check.PlannedObjects {
	if in.given().Plan == nil {
		panic("the rule reads the plan, so it must list the kind in Sees")
	}
	return in.given().Plan
}

func objectOf(shown *model.Shown, d *model.Description) Object {
	return Object{Name: d.Name, Parents: d.Parents, Action: Action(shown.Action), Values: d.Values}
}
