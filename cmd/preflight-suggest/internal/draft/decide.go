package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/decisions"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
)

const leftOutByAuthor = "you left it out"

// decide applies the author's decisions, and settles which checks are live.
func (d *Draft) decide(decided *decisions.File) error {
	var errs []error
	for _, decision := range decided.Checks {
		errs = append(errs, d.decideCheck(decision))
	}
	d.findLookups()
	for _, decision := range decided.Kinds {
		errs = append(errs, d.decideKind(decision))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}

	for _, c := range d.sortedChecks() {
		d.settle(c)
	}
	for _, decision := range decided.Checks {
		c := d.checks[d.provider.Attribute(decision.Address)]
		if decision.Use != nil && !*decision.Use {
			c.problem = leftOutByAuthor
		} else if !c.live() {
			errs = append(errs, decisions.Errorf(decision.At, "%s has no check: %s", decision.Address, cmp.Or(c.problem, c.doubt+"; to accept it, set use = true")))
		}
	}
	return errors.Join(errs...)
}

// attributeAt returns the attribute that a decision names.
func (d *Draft) attributeAt(address string, at hcl.Range) (*attribute, error) {
	a := d.provider.Attribute(address)
	if a == nil {
		var all []string
		for _, a := range d.attributes {
			all = append(all, a.String())
		}
		return nil, decisions.Errorf(at, "the provider has no attribute %q%s", address, near.Hint(near.Name(address, slices.Values(all))))
	}
	if a.Holds == provider.Other {
		return nil, decisions.Errorf(at, "%s holds no strings or numbers", a)
	}
	return a, nil
}

func (d *Draft) decideCheck(decision decisions.Check) error {
	a, err := d.attributeAt(decision.Address, decision.At)
	if err != nil {
		return err
	}
	if decision.Kinds != nil {
		if !a.Configurable {
			return decisions.Errorf(decision.At, "%s cannot be configured", a)
		}
		var kinds []*kind
		for _, address := range slices.Compact(slices.Sorted(slices.Values(decision.Kinds))) {
			if decisions.IsVariable(address) { // the compiler checks its type
				kinds = append(kinds, &kind{key: a, variable: address, decision: decisions.Kind{String: address, Int: address}})
				continue
			}
			key, err := d.attributeAt(address, decision.At)
			if err != nil {
				return err
			}
			kinds = append(kinds, d.kindOf(d.canonical(key)))
		}
		unique := len(kinds) == 1 && slices.Contains(kinds[0].providers, a)
		d.checks[a] = &check{attribute: a, unique: unique, choices: []choice{{kinds: sortedKinds(kinds)}}, evidence: "you added it"}
	}
	c := d.checks[a]
	if c == nil {
		return decisions.Errorf(decision.At, "the draft has no check of %s; remove the block, or give it kinds", a)
	}
	if decision.Use != nil && *decision.Use {
		c.doubt = ""
	}
	c.accepted = decision.Kinds != nil || decision.Use != nil && *decision.Use
	c.isError = decision.Severity == decisions.Error
	return nil
}

func (d *Draft) decideKind(decision decisions.Kind) error {
	key, err := d.attributeAt(decision.Address, decision.At)
	if err != nil {
		return err
	}
	k := d.kinds[d.canonical(key)]
	switch {
	case !slices.ContainsFunc(d.sortedChecks(), func(c *check) bool { return slices.Contains(c.kinds(), k) }):
		return decisions.Errorf(decision.At, "no check has the kind %s", key)
	case k.decision.Address != "":
		return decisions.Errorf(decision.At, "%s is the same kind as %s; join the two blocks", key, k.decision.Address)
	}
	k.decision = decision
	if decision.HandWritten() {
		k.lookup, k.parents, k.doubt, k.problem = nil, nil, "", ""
	}
	for _, path := range decision.Parents {
		parent := k.key.Owner.Attributes[path]
		if parent == nil || !parent.Scalar() || parent.Nested() {
			return decisions.Errorf(decision.At, "%s has no attribute %q that could hold a parent", k.key.Owner, path)
		}
		k.parents = append(k.parents, parent)
	}
	switch {
	case decision.Use == nil:
	case !*decision.Use:
		k.problem = leftOutByAuthor
	case k.problem != "":
		return decisions.Errorf(decision.At, "the kind %s cannot be used: %s", key, k.problem)
	default:
		k.doubt = ""
	}
	return nil
}

// settle leaves out the choices that cannot be checked, and the check if none remains.
func (d *Draft) settle(c *check) {
	if c.unique {
		d.scopeName(c)
	}
	switch {
	case c.accepted || c.doubt != "":
	case c.unique:
		c.doubt = d.doubtOfUniqueness(c)
	default:
		c.doubt = d.doubtOfParents(c)
	}
	var usable []choice
	why := ""
	for _, choice := range c.choices {
		obstacle := ""
		for _, k := range choice.kinds {
			obstacle = cmp.Or(obstacle, d.obstacleTo(c, k))
		}
		if obstacle == "" {
			usable = append(usable, choice)
		}
		why = cmp.Or(why, obstacle)
	}
	if usable != nil {
		c.choices = usable
	} else {
		c.problem = cmp.Or(c.problem, why)
	}
}

// obstacleTo says why a check cannot use a kind, or returns "".
func (d *Draft) obstacleTo(c *check, k *kind) string {
	a := c.attribute
	switch {
	case k.problem == leftOutByAuthor:
		return fmt.Sprintf("you left out the kind %s", k.key)
	case k.decision.HandWritten() && k.handWritten(a.Holds) == "":
		return fmt.Sprintf("the kind %s needs a hand-written variable of type %s too", k.key, goTypes[a.Holds])
	case c.unique: // duplicates are found without a look-up
		return ""
	case k.problem != "":
		return fmt.Sprintf("the kind %s has no look-up: %s", k.key, k.problem)
	case k.doubt != "" && !c.accepted:
		return fmt.Sprintf("the kind %s is in doubt: %s", k.key, k.doubt)
	case c.sibling != nil && !a.Nested() && k.parents != nil:
		return fmt.Sprintf("%s chooses its kind, and the kind %s has parents", c.sibling.Name(), k.key)
	}
	for _, parent := range k.parents {
		// The provider itself must find an id without an optional parent that it is not given.
		needed := parent.Required || k.key.Configurable || k.decision.HandWritten() || a.Owner.Attributes[parent.Path] != nil
		if needed && d.holderOf(a, parent) == nil {
			return fmt.Sprintf("no attribute beside or above it holds the %s of the kind %s", parent.Path, k.key)
		}
	}
	return ""
}

// handWritten returns the author's variable for attributes that hold such values, or "".
func (k *kind) handWritten(holds provider.Value) string {
	if holds == provider.Number {
		return k.decision.Int
	}
	return k.decision.String
}
