package schema

import (
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
)

// declare returns the checks of a resource with the attributes m as a tree, or nil if it has none.
func (r *Resource) declare(m map[string]*Schema) *check.Check {
	return declareBlock(m, declare.Derived(r.Derived), r.Rules, true)
}

// declareBlock puts the attributes in the order of their names, then the derived ones, then the rules.
func declareBlock(m map[string]*Schema, derived []*check.Check, rules []Rule, configurable bool) *check.Check {
	var parts []*check.Check
	for name, s := range m {
		if s == nil {
			continue
		}
		if field := declareValue(s, configurable && (s.Optional || !s.Computed)); field != nil {
			parts = append(parts, check.Group(check.OpField, name, field...))
		}
	}
	slices.SortFunc(parts, func(a, b *check.Check) int { return strings.Compare(a.Name, b.Name) })
	parts = append(parts, derived...)
	for _, rule := range rules {
		if configurable {
			parts = append(parts, declare.Rule(rule))
		}
	}
	return check.Group(check.OpAll, "", parts...)
}

func declareValue(s *Schema, configurable bool) []*check.Check {
	naming := check.Naming{Provides: s.Provides, ProvidesIn: s.ProvidesIn, Exposes: s.Exposes, Changes: s.Changes}
	parts := check.Declare(s.NetworkValidateFunc, s.NetworkValidators, naming, configurable)
	var each *check.Check
	switch elem := s.Elem.(type) {
	case *Schema:
		if elem != nil {
			each = check.Group(check.OpEach, "", declareValue(elem, configurable)...)
		}
	case *Resource:
		if elem != nil {
			each = check.Group(check.OpEach, "", declareBlock(elem.SchemaMap(), nil, elem.Rules, configurable))
		}
		if elem != nil && len(elem.Derived) > 0 {
			parts = append(parts, check.Mistake("Derived belongs on the resource, not on a block"))
		}
	}
	if each != nil {
		parts = append(parts, each)
	}
	return parts
}

// hasChecks is a quick form of r.declare(r.SchemaMap()) != nil.
func (r *Resource) hasChecks() bool {
	if r.Rules != nil || r.Derived != nil {
		return true
	}
	for _, s := range r.SchemaMap() {
		for s != nil {
			if s.NetworkValidateFunc != nil || s.NetworkValidators != nil || s.Provides != "" || s.Changes != "" {
				return true
			}
			if block, ok := s.Elem.(*Resource); ok && block != nil && block.hasChecks() {
				return true
			}
			s, _ = s.Elem.(*Schema)
		}
	}
	return false
}

// isLazy reports whether r's checks cannot be found without calling a SchemaFunc.
func isLazy(r *Resource) bool {
	if r.SchemaFunc != nil {
		return true
	}
	for _, s := range r.Schema {
		for s != nil {
			if block, ok := s.Elem.(*Resource); ok && block != nil && isLazy(block) {
				return true
			}
			s, _ = s.Elem.(*Schema)
		}
	}
	return false
}
