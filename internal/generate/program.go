// Package generate compiles the checks of one schema into a Program, and a
// Program into a CustomizeDiff chain.
package generate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// Program is the checks of a resource, data source or provider block, bound to
// its schema. It does not change once built.
type Program struct {
	Shape *value.Shape
	// Root has one part for each checked attribute and each rule.
	Root *check.Check
	// Reads are the top-level attributes that the checks need, sorted.
	Reads []string
	// Names are the names by which the checks can be skipped.
	Names []string
	// Provides reports whether an attribute names the resource's object.
	Provides bool
	// Claims maps the addresses of attributes with an Available check to its kind.
	Claims map[string]string
	// Err holds the author's mistakes. Root reports them too, when it runs.
	Err error
}

// Compile binds root, an OpAll of fields and rules, to the schema m. It
// returns nil if root is nil.
func Compile(m map[string]*sdk.Schema, root *check.Check) *Program {
	if root == nil {
		return nil
	}
	p := &Program{Shape: value.ShapeOf(m), Claims: map[string]string{}}
	var mistakes []error
	p.Root, mistakes = check.Bind(root, p.Shape)
	for _, part := range p.Root.Parts {
		p.Reads = append(p.Reads, reads(part)...)
	}
	p.Reads = slices.DeleteFunc(p.Reads, func(name string) bool { return p.Shape.Field(name) == nil })
	p.index(p.Root, p.Shape)
	p.Err = errors.Join(append(mistakes, p.clashes()...)...)
	for _, list := range []*[]string{&p.Reads, &p.Names} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return p
}

// reads returns attribute names that a top-level check may need.
func reads(part *check.Check) []string {
	var names []string
	switch part.Op {
	case check.OpField:
		names = append(names, part.Name)
	case check.OpRule:
		for _, in := range part.Rule.Inputs {
			name, _, _ := strings.Cut(in.Path, ".")
			names = append(names, name)
		}
	}
	for c := range part.All() {
		for _, parent := range c.Parents {
			names = append(names, parent.Attribute)
		}
	}
	return names
}

// index records what the bound check c, which applies to s, offers.
func (p *Program) index(c *check.Check, s *value.Shape) {
	switch {
	case c.Op == check.OpProvide:
		p.Provides = true
	case c.Op == check.OpRule:
		p.Names = append(p.Names, c.Name)
	case c.Op == check.OpExpand: // may check any attribute of the block
		for _, field := range s.Fields {
			p.Names = append(p.Names, field.Address)
		}
	case !c.Structural():
		p.Names = append(p.Names, s.Address)
		for part := range c.All() {
			if part.Op == check.OpAvailable {
				p.Claims[s.Address] = part.Name
			}
		}
	default:
		if c.Op == check.OpField && s.Kind == value.Object {
			s = s.Field(c.Name)
		} else if c.Op != check.OpAll {
			s = s.Elem
		}
		for _, part := range c.Parts {
			p.index(part, s)
		}
	}
}

// clashes finds rules that could not be skipped by themselves.
func (p *Program) clashes() []error {
	var errs []error
	for c := range p.Root.All() {
		seen := map[string]bool{}
		for _, part := range c.Parts {
			if part.Op != check.OpRule {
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
