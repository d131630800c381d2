package run

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// nameIn returns v with the names of c's parents, which are v's siblings. The
// findings are not nil if a parent is unknown or cannot be reached.
func nameIn(c *check.Check, v *value.Value) (name ledger.Name, findings []outcome.Finding) {
	name.Text, _ = v.Raw.(string)
	if name.Text == "" && v.Shape.Schema.Optional {
		findings = outcome.One(outcome.Pending, "in the SDK, an empty optional string names nothing")
	}
	for _, parent := range c.Parents {
		text := ""
		switch p := sibling(v, parent.Attribute); {
		case p == nil:
			findings = outcome.One(outcome.Bug, "the check of a %s needs the attribute %q, so it must sit in the schema itself", c.Name, parent.Attribute)
		case p.State == value.Unknown:
			findings = outcome.One(outcome.Pending, skipUnknown)
		case p.State == value.Known:
			text = p.Text()
		case p.Shape.Schema.Computed && p.Prior != nil && len(p.Prior.Values) == 1:
			text = p.Prior.Values[0].Text() // it keeps what the API chose
		}
		name.Parents = append(name.Parents, text)
	}
	return name, findings
}

// spellings returns the forms of v's name: each part as it is configured, or as
// a StateFunc stores it, which is what states and references have.
func spellings(c *check.Check, v *value.Value) []ledger.Name {
	name, _ := nameIn(c, v)
	names := []ledger.Name{name}
	if v.Stored != nil && *v.Stored != name.Text {
		names = append(names, ledger.Name{Parents: name.Parents, Text: *v.Stored})
	}
	for i, parent := range c.Parents {
		p := sibling(v, parent.Attribute)
		if p == nil || p.Stored == nil || *p.Stored == name.Parents[i] {
			continue
		}
		for _, stored := range names {
			stored.Parents = slices.Clone(stored.Parents)
			stored.Parents[i] = *p.Stored
			names = append(names, stored)
		}
	}
	return names
}

func sibling(v *value.Value, name string) *value.Value {
	if owner := v.Owner(); owner != nil {
		return owner.Child(name)
	}
	return nil
}

// parentsChanged reports whether the unchanged name v is now in other parents.
func parentsChanged(c *check.Check, v *value.Value) bool {
	owner := v.Owner()
	if len(c.Parents) == 0 || owner == nil {
		return false
	}
	var keys []string
	if v.Parent == owner {
		keys = append(keys, v.Key)
	}
	for _, parent := range c.Parents {
		keys = append(keys, parent.Attribute)
	}
	return owner.ChangedTogether(keys...)
}

// parentPlanned reports whether a parent does not exist yet, so that the API
// cannot say what it will contain.
func (sc scope) parentPlanned(c *check.Check, forms []ledger.Name) bool {
	for _, name := range forms {
		for i, parent := range c.Parents {
			if sc.session.Ledger.Status(parent.Kind, ledger.Name{Parents: name.Parents[:i], Text: name.Parents[i]}) == ledger.Planned {
				return true
			}
		}
	}
	return false
}
