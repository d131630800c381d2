package eval

import (
	"slices"
	"strconv"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// objectOf returns the object that v names, within c's parents. The first spelling is as configured.
// Others have parts as a StateFunc stores them, which is what states and references have.
func objectOf(c *check.Check, v *value.Value) model.Object {
	o := model.Object{Kind: c.Kind()}
	for _, text := range spellings(v) {
		o.Names = append(o.Names, model.Name{Own: v.Word(text)})
	}
	for _, parent := range c.Parents {
		var names []model.Name
		p := sibling(v, parent.Attribute)
		for _, text := range spellings(p) {
			unknown := text == "" && p != nil && (p.State == value.Unknown || p.Shape.Computed)
			for _, name := range o.Names {
				name.Parents, name.ParentUnknown = append(slices.Clip(name.Parents), p.Word(text)), name.ParentUnknown || unknown
				names = append(names, name)
			}
		}
		o.Names = names
	}
	return o
}

func spellings(v *value.Value) []string {
	if v != nil {
		v = v.Effective()
	}
	switch {
	case v == nil || v.State != value.Known:
		return []string{""}
	case v.Stored != nil && *v.Stored != v.Text():
		return []string{v.Text(), *v.Stored}
	}
	return []string{v.Text()}
}

// unaskable says why the API cannot be asked about the name v, or returns nil.
func unaskable(c *check.Check, v *value.Value) (findings []outcome.Finding) {
	if _, ok := v.As(c.Type); !ok {
		return wrongType(c, v)
	}
	if reify.IsZero(v.Raw) && v.Shape.Optional {
		findings = reason{outcome.Unset, `in the SDK, an optional "" or 0 names nothing`}.findings()
	}
	for _, parent := range c.Parents {
		switch p := sibling(v, parent.Attribute); {
		case p == nil:
			return outcome.One(outcome.Bug, "the check of a %s needs the attribute %s, so it must sit in the schema itself", words.Own(c.Name), words.Own(strconv.Quote(parent.Attribute)))
		case p.State == value.Unknown || p.OnlyStored:
			findings = skipUnknown.after(parent.Attribute + " is").findings()
		}
	}
	return findings
}

// sibling returns the attribute of that name in the nearest block around v that has one, or nil.
func sibling(v *value.Value, name string) *value.Value {
	if block := blockWith(v, name); block != nil {
		return block.Child(name)
	}
	return nil
}

func blockWith(v *value.Value, attribute string) *value.Value {
	block := v.Owner()
	for block != nil && block.Shape.Field(attribute) == nil {
		block = block.Owner()
	}
	return block
}

// parentsChanged reports whether the unchanged name v is now in other parents.
func parentsChanged(c *check.Check, v *value.Value) bool {
	owner := v.Owner()
	if len(c.Parents) == 0 || owner == nil {
		return false
	}
	for block := owner; block != nil; block = block.Owner() {
		var keys []string
		if v.Parent == block {
			keys = append(keys, v.Key)
		}
		for _, parent := range c.Parents {
			if blockWith(v, parent.Attribute) == block {
				keys = append(keys, parent.Attribute)
			}
		}
		if block != owner && keys == nil {
			continue
		}
		if block.ChangedTogether(keys...) {
			return true
		}
		// If an outer block may have come from several, v may have come from another than its parent.
		if block != owner && !block.Same && len(block.Prior.Values) > 1 {
			return true
		}
	}
	return false
}

// parentPlanned reports whether a parent does not exist yet, so that the API cannot say what it will
// contain.
func (sc scope) parentPlanned(o model.Object) bool {
	for i := range o.Kind.Parents {
		if sc.shared.plannedInAccount(o.Parent(i)) {
			return sc.waitsFor(true)
		}
	}
	return sc.waitsFor(sc.anyParent(o, model.ToBeCreated))
}

// anyParent reports whether one of the object's parents has one of the fates.
func (sc scope) anyParent(o model.Object, fates ...model.Fate) bool {
	for i := range o.Kind.Parents {
		if slices.Contains(fates, sc.shared.Model.Standing(o.Parent(i), nil).Fate) {
			return true
		}
	}
	return false
}
