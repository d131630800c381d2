package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Program is the checks of a resource, data source or provider block, bound to
// its schema. It does not change once built.
type Program struct {
	Shape *value.Shape
	// Root has one part for each checked attribute and each rule.
	Root *Check
	// Reads are the top-level attributes that the checks need, sorted. Tracked are
	// those of them that the model needs.
	Reads, Tracked []string
	// Names are the names by which the checks can be skipped. Judging leaves out the derived
	// attributes that have no check, and so can only report the author's bugs.
	Names, Judging []string
	// SecretKinds are the kinds whose objects a secret names.
	SecretKinds []string
	// Naming has by kind the addresses of the attributes that give or take its names. Sizing has by quota
	// those of its amounts. A derived attribute stands for its sources.
	Naming, Sizing map[string][]string
	// Declares means that the type says what its changes do: it has Provides, Changes or a quota.
	Declares bool
	// On has the actions that some rule is about.
	On       model.Action
	HasQuota bool
	// Holds means that the model must record the resource's states as well as its plans.
	Holds bool
	// Tracks is the same for two programs that record the same facts in the model.
	Tracks string
}

// Compile binds root, an OpAll of fields and rules, to the shape. It returns nil if
// root is nil. A check with a mistake reports that when it would have run.
func Compile(shape *value.Shape, root *Check) *Program {
	if root == nil {
		return nil
	}
	shape, root = withDerived(shape, root)
	p := &Program{Shape: shape, Naming: map[string][]string{}, Sizing: map[string][]string{}}
	p.Root, _ = Bind(root, shape, false)
	for _, part := range p.Root.Parts {
		needs := p.Needs(part)
		p.Reads = append(p.Reads, needs...)
		for c := range part.All() {
			if c.Op == OpRule {
				p.On |= c.Rule.On
			}
			p.HasQuota = p.HasQuota || c.Op == OpQuota
			p.Declares = p.Declares || c.Op == OpProvide || c.Op == OpChange || c.Op == OpQuota
			p.Holds = p.Holds || c.tracked() && c.Op != OpExists
			if c.tracked() {
				p.Tracked = append(p.Tracked, needs...)
				p.Tracks += fmt.Sprintln(needs, c.Op, c.Name)
			}
		}
	}
	p.index(p.Root, shape)
	p.Names = append(p.Names, p.Judging...)
	for _, list := range []*[]string{&p.Reads, &p.Tracked, &p.Names, &p.Judging} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return p
}

// Mistakes returns all that is wrong with root. It is for unit tests: see [Check.Try].
func Mistakes(shape *value.Shape, root *Check) error {
	extended, tree := withDerived(shape, root)
	_, mistakes := Bind(tree, extended, true)
	return errors.Join(append(mistakes, Compile(shape, root).clashes()...)...)
}

func (c *Check) tracked() bool {
	return c.Op == OpProvide || c.Op == OpChange || c.Op == OpAvailable || c.Op == OpExists || c.Op == OpQuota
}

// Needs returns the top-level attributes that a part of Root may read.
func (p *Program) Needs(part *Check) []string {
	var names []string
	switch part.Op {
	case OpField:
		names = append(names, part.Name)
	case OpQuota:
		names = TopLevel(part.Quota.Attribute, part.Quota.Scope)
	case OpRule:
		for _, in := range part.Rule.Inputs {
			names = append(names, TopLevel(in.Path)...)
		}
	}
	for c := range part.All() {
		for _, parent := range c.Parents {
			names = append(names, parent.Attribute)
		}
		names = append(names, TopLevel(c.Exposes...)...)
	}
	for _, name := range names {
		if field := p.Shape.Field(name); field != nil && field.Derived != nil {
			names = append(names, TopLevel(field.Derived.From...)...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return p.Shape.Field(name) == nil })
}

// TopLevel returns the first step of each flat key.
func TopLevel(paths ...string) (names []string) {
	for _, path := range paths {
		name, _, _ := strings.Cut(path, ".")
		names = append(names, name)
	}
	return names
}

// index records the names of the bound check c, which applies to s.
func (p *Program) index(c *Check, s *value.Shape) {
	if s.Secret && (c.Op == OpProvide || c.Op == OpAvailable || c.Op == OpExists) {
		p.SecretKinds = append(p.SecretKinds, c.Name)
	}
	switch {
	case c.Op == OpProvide || c.Op == OpAvailable || c.Op == OpExists:
		p.Naming[c.Name] = append(p.Naming[c.Name], p.written(s.Address)...)
	case c.Op == OpQuota && c.Quota.Attribute != "":
		p.Sizing[c.Quota.Name] = append(p.Sizing[c.Quota.Name], p.written(TopLevel(c.Quota.Attribute)[0])...)
	}
	switch {
	case c.Op == OpProvide || c.Op == OpChange:
	case c.Op == OpDerive:
		p.Names = append(p.Names, s.Address)
	case c.IsRule():
		p.Judging = append(p.Judging, c.Name)
	case c.Op == OpExpand: // may check any attribute of the block
		for _, field := range s.Fields {
			p.Judging = append(p.Judging, field.Address)
		}
	case !c.Structural():
		p.Judging = append(p.Judging, s.Address)
	default:
		if c.Op == OpField && s.Type == value.Object {
			s = s.Field(c.Name)
		} else if c.Op != OpAll {
			s = cmp.Or(s.Elements(), s)
		}
		for _, part := range c.Parts {
			p.index(part, s)
		}
	}
}

// written returns an address, or for a derived attribute the top-level attributes that it comes from.
func (p *Program) written(address string) []string {
	if field := p.Shape.Field(TopLevel(address)[0]); field != nil && field.Derived != nil {
		return TopLevel(field.Derived.From...)
	}
	return []string{address}
}

// clashes finds rules whose name is not unique, so that a user could not skip just that rule.
func (p *Program) clashes() []error {
	var errs []error
	for c := range p.Root.All() {
		seen := map[string]bool{}
		for _, part := range c.Parts {
			if !part.IsRule() {
				continue
			}
			name := strings.ToLower(part.Name)
			if seen[name] || p.Shape.Field(name) != nil {
				errs = append(errs, fmt.Errorf("rule %q: an attribute or another rule has the same name", part.Name))
			}
			seen[name] = true
		}
	}
	return errs
}
