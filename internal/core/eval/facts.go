package eval

import (
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// AddFacts adds to facts what the checks in c say of a resource with the value v.
func AddFacts(facts *ledger.Facts, c *check.Check, v *value.Value) {
	seen := map[string]int{} // one attribute may have both Provides and Available
	for i, o := range facts.Objects {
		seen[fmt.Sprint(o.Kind, o.Names)] = i
	}
	visitNames(c, v, func(c *check.Check, v *value.Value) {
		o := ledger.Object{Kind: c.Name, Provided: c.Op == check.OpProvide}
		switch known := v.Effective(); {
		case known.State == value.Known && known.Shape.Kind.Scalar() && known.Text() != "":
			o.Names = query(c, v).Names
		case v.State != value.Unknown && (v.State != value.Unset || !v.Shape.Computed || v.Prior != nil):
			return
		}
		key := fmt.Sprint(o.Kind, o.Names)
		if i, ok := seen[key]; ok {
			facts.Objects[i].Provided = facts.Objects[i].Provided || o.Provided
		} else {
			seen[key], facts.Objects = len(facts.Objects), append(facts.Objects, o)
		}
	})
}

// visitNames visits each check in c that names the resource's own object, with its
// value, or with the collection around it if that is not known.
func visitNames(c *check.Check, v *value.Value, visit func(*check.Check, *value.Value)) {
	if v == nil {
		return
	}
	if c.Op == check.OpProvide || c.Op == check.OpAvailable {
		visit(c, v)
	}
	for _, part := range c.Parts {
		switch {
		case v.State != value.Known || c.Op == check.OpAll || !c.Structural():
			visitNames(part, v, visit)
		case c.Op == check.OpField:
			visitNames(part, v.Child(c.Name), visit)
		default:
			for _, item := range v.Items {
				if c.Op == check.OpKeys {
					item = item.KeyValue()
				}
				visitNames(part, item, visit)
			}
		}
	}
}
