package audit

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// Kinds has, by kind, one check for each way in which the provider asks about that kind.
type Kinds map[string][]kindCheck

// kindCheck is an Exists or an Available, and the client that it gets.
type kindCheck struct {
	*check.Check
	meta func(context.Context) any
}

// KindsOf returns the kinds that the types ask about.
func KindsOf(types []Type) Kinds {
	all := Kinds{}
	for _, t := range types {
		for c := range t.Tree.All() {
			same := func(other kindCheck) bool {
				return other.Names.FindID == c.Names.FindID && other.Names.ListID == c.Names.ListID
			}
			if c.Names != nil && !slices.ContainsFunc(all[c.Name], same) {
				all[c.Name] = append(all[c.Name], kindCheck{c, t.Meta})
			}
		}
	}
	return all
}

// askersOf returns the checks that can be asked about an object.
func (k Kinds) askersOf(o model.Object) []kindCheck {
	return slices.DeleteFunc(slices.Clone(k[o.Kind.Name]), func(asker kindCheck) bool {
		return o.Names == nil || len(asker.Parents) != len(o.Names[0].Parents)
	})
}
