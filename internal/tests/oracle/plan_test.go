package oracle_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A plan is what Terraform makes of a configuration with checks off.
type plan []change

// A change is the plan for one object, and may be to do nothing.
type change struct {
	address, kind string
	aliased       bool
	createsFirst  bool // it is a replacement under create_before_destroy
	deletes       bool // it is a delete or a replacement
	deposed       bool
	tainted       bool
	// before is empty for a create, and after for a delete. after lacks what is unknown.
	before, after values
	unknown       []string
}

func (c change) isUnknown(attributes ...string) bool {
	return slices.ContainsFunc(attributes, func(name string) bool { return slices.Contains(c.unknown, name) })
}

// nameIsUnknown is true too if only the parent is.
func (c change) nameIsUnknown() bool {
	return c.isUnknown("name", kindNamed(c.kind).parent().attribute)
}

// keeps reports whether the attribute is known to stay as it is.
func (c change) keeps(attribute string) bool { return c.before[attribute] == c.after[attribute] }

// growth takes an unknown size for 0.
func (c change) growth() int { return c.after.Size() - c.before.Size() }

func (p plan) find(match func(change) bool) (change, bool) {
	if i := slices.IndexFunc(p, match); i >= 0 {
		return p[i], true
	}
	return change{}, false
}

func (p plan) at(address string) (change, bool) {
	return p.find(func(c change) bool { return c.address == address && !c.deposed })
}

// holding returns the change of the object that has this id before the apply.
func (p plan) holding(id string) (change, bool) {
	return p.find(func(c change) bool { return id != "" && c.before["id"] == id })
}

// growth sums that of the matching changes.
func (p plan) growth(match func(change) bool) (sum int) {
	for _, c := range p {
		if match(c) {
			sum += c.growth()
		}
	}
	return sum
}

// shownPlan is the part of the output of show -json that a plan is made from.
type shownPlan struct {
	Changes []struct {
		Address, Type, Deposed string
		Reason                 string `json:"action_reason"`
		Change                 struct {
			Actions       []string
			Before, After map[string]any
			Unknown       map[string]bool `json:"after_unknown"`
		}
	} `json:"resource_changes"`
	Configuration struct {
		Root struct {
			Resources []struct {
				Address  string
				Provider string `json:"provider_config_key"`
			}
		} `json:"root_module"`
	}
}

// parsePlan needs the prior state for the alias of a resource whose block is gone.
func parsePlan(text string, prior state) (plan, error) {
	var shown shownPlan
	if err := json.Unmarshal([]byte(text), &shown); err != nil {
		return nil, err
	}
	aliased := map[string]bool{}
	for _, r := range prior.resources() {
		aliased[r.address()] = strings.HasSuffix(r.Provider, "."+secondAlias)
	}
	for _, r := range shown.Configuration.Root.Resources {
		aliased[r.Address] = strings.HasSuffix(r.Provider, "."+secondAlias)
	}
	var p plan
	for _, s := range shown.Changes {
		c := change{
			address: s.Address, kind: kindOfType(s.Type).name, aliased: aliased[blockAddress(s.Address)],
			createsFirst: slices.Equal(s.Change.Actions, []string{"create", "delete"}), deposed: s.Deposed != "", tainted: s.Reason == "replace_because_tainted",
			deletes: slices.Contains(s.Change.Actions, "delete"), before: valuesOf(s.Change.Before), after: valuesOf(s.Change.After),
		}
		for name, unknown := range s.Change.Unknown {
			if unknown {
				c.unknown = append(c.unknown, name)
			}
		}
		p = append(p, c)
	}
	return p, nil
}

func valuesOf(attributes map[string]any) values {
	v := values{}
	for name, value := range attributes {
		if value != nil {
			v[name] = fmt.Sprint(value)
		}
	}
	return v
}
