package eval

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// AddFacts adds to facts what the checks in a program say of a resource with the value
// root. skipped reports whether the user has turned a check off.
func AddFacts(facts *model.Facts, p *check.Program, root *value.Value, skipped func(check string) bool) {
	seen := map[string]int{} // one attribute may have both Provides and Available
	for i, o := range facts.Objects {
		seen[o.Key()] = i
	}
	visitNames(p.Root, root, func(c *check.Check, v *value.Value) {
		o := model.Object{Kind: c.Kind(), Provided: c.Op == check.OpProvide, Place: v.FlatKey(), Check: v.Shape.Address}
		if known := v.Effective(); known.State == value.Known && known.Shape.Type.Scalar() && known.Text() != "" {
			o.Names = objectOf(c, v).Names
		}
		// A value that is unknown, or left for the API to choose, is an object without a name yet.
		unnamed := v.State == value.Unknown || v.State == value.Unset && v.Shape.Computed && v.Prior == nil
		if o.Names == nil && unnamed {
			o.Within = &objectOf(c, v).Names[0]
		}
		// A function that derives no name may only have failed to parse what is stored.
		if (c.Op == check.OpProvide || c.Op == check.OpAvailable) && (v.Lacking() || v.Shape.Derived != nil && v.State == value.Unset) {
			facts.Gaps = append(facts.Gaps, model.Gap{Kind: c.Name})
		}
		o.Exposed = exposedBy(c, v)
		i, again := seen[o.Key()]
		switch {
		case c.Op == check.OpChange:
			if o.Names != nil || unnamed {
				facts.Changes = append(facts.Changes, o)
			}
		case c.Op == check.OpExists:
			if o.Names != nil && v.State == value.Known && !v.Defaulted && !skipped(o.Check) { // only what the user wrote
				facts.References = append(facts.References, o)
			}
		case o.Names == nil && !unnamed:
		case again:
			o.Provided = o.Provided || facts.Objects[i].Provided
			if c.Op == check.OpProvide {
				o.Kind = facts.Objects[i].Kind // Provides knows neither Normalize nor the kinds of the parents
			}
			facts.Objects[i].Kind, facts.Objects[i].Provided = o.Kind, o.Provided
			if facts.Objects[i].Exposed == nil {
				facts.Objects[i].Exposed = o.Exposed
			}
		default:
			seen[o.Key()], facts.Objects = len(facts.Objects), append(facts.Objects, o)
		}
	})
	for _, c := range p.Root.Parts {
		if c.Op != check.OpQuota {
			continue
		}
		if lacks(root, c.Quota.Attribute) || lacks(root, c.Quota.Scope) {
			facts.Gaps = append(facts.Gaps, model.Gap{Quota: c.Quota.Name})
		} else if use, state := useOf(c.Quota, root); state == value.Known {
			facts.Uses = append(facts.Uses, use)
		}
	}
}

func lacks(root *value.Value, path string) bool {
	v, reached := root.Descend(path)
	return path != "" && reached && v.Lacking()
}

// exposedBy returns the known values that the check c of the name v exposes.
func exposedBy(c *check.Check, v *value.Value) (all []model.Exposed) {
paths:
	for _, path := range c.Exposes {
		block := v.Owner()
		exposed, reached := block.Descend(path)
		if !reached {
			if exposed.State == value.Unknown || exposed.Open {
				continue
			}
			shape, _ := check.Resolve(block.Shape, path) // Bind has verified it
			exposed = &value.Value{Shape: shape}
		}
		for part := range exposed.All() {
			if part.State == value.Unknown || part.Open {
				continue paths
			}
		}
		all = append(all, model.Exposed{Path: path, Value: exposed.AsStored()})
	}
	return all
}

// visitNames visits each check in c that is about a name, with its value. If the collection around the
// name is not known, it passes that. It leaves out the checks inside Not, and the condition of a When.
func visitNames(c *check.Check, v *value.Value, visit func(*check.Check, *value.Value)) {
	if v == nil {
		return
	}
	if c.Through && v.Shape.Type == value.List {
		for _, item := range v.Items {
			visitNames(c, item, visit)
		}
		return
	}
	if c.Op == check.OpProvide || c.Op == check.OpChange || c.Names != nil {
		visit(c, v)
	}
	for i, part := range c.Parts {
		switch {
		case i == 0 && (c.Op == check.OpNot || c.Op == check.OpWhen):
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
