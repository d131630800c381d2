package check

import (
	"fmt"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Naming holds the fields of the public Schema that say which object an attribute names.
type Naming struct {
	Provides            string
	ProvidesIn, Exposes []string
	Changes             string
}

func (n Naming) declare() (parts []*Check) {
	switch {
	case n.Provides != "":
		provide := &Check{Op: OpProvide, Name: n.Provides, Exposes: n.Exposes}
		for _, attribute := range n.ProvidesIn {
			provide.Parents = append(provide.Parents, Parent{Attribute: attribute})
		}
		parts = append(parts, provide)
	case len(n.ProvidesIn) > 0:
		parts = append(parts, Mistake("ProvidesIn is set, but Provides is not"))
	case len(n.Exposes) > 0:
		parts = append(parts, Mistake("Exposes is set, but Provides is not"))
	}
	if n.Changes != "" {
		parts = append(parts, &Check{Op: OpChange, Name: n.Changes})
	}
	return parts
}

// Declare returns the checks of one value. If the value is not configurable, it leaves out the
// validators. That is because data sources often copy a resource's schema and make it Computed.
func Declare[V Validator](f KeyedFunc, validators []V, naming Naming, configurable bool) []*Check {
	parts := naming.declare()
	if !configurable {
		return parts
	}
	if f != nil {
		parts = append(parts, OfKeyed(f))
	}
	for i, validator := range validators {
		c := Of(validator)
		if c == nil {
			c = Mistake("NetworkValidators[%d] is nil", i)
		}
		parts = append(parts, c)
	}
	return parts
}

// AtPath returns a check of an object. It applies the checks that declare returns to the attribute at a
// path such as "disk.type", in every element of the collections on that path. If the path is wrong, the
// check reports that even when the attribute is unset.
func AtPath(object *value.Shape, path string, declare func(configurable bool) []*Check) *Check {
	c, err := atPath(object, strings.Split(path, "."), true, declare)
	if err != nil {
		return Mistake("the path %q: %v", path, err)
	}
	return c
}

func atPath(s *value.Shape, steps []string, configurable bool, declare func(bool) []*Check) (*Check, error) {
	switch {
	case len(steps) == 0:
		parts := declare(configurable)
		for i, part := range parts {
			if part.OnlyDeclares() && s.Elem != nil {
				parts[i] = Group(OpEach, "", part)
			}
		}
		return Group(OpAll, "", parts...), nil
	case s.Elem != nil && s.Elem.Has(func(s *value.Shape) bool { return s.Type == value.Object }):
		c, err := atPath(s.Elem, steps, configurable, declare)
		return Group(OpEach, "", c), err
	case s.Type != value.Object && s.Type != value.Dynamic && s.Type != value.Map:
		return nil, fmt.Errorf("%s is a %s and has no attributes; to check elements, use validation.Each", s.Address, s.Describe())
	}
	part, err := partOf(s, steps[0])
	if err != nil {
		return nil, err
	}
	c, err := atPath(part, steps[1:], configurable && (part.Optional || !part.Computed), declare)
	c = Group(OpField, steps[0], c)
	if c != nil {
		c.Through = s.Type == value.Dynamic
	}
	return c, err
}

// partOf returns the shape of an attribute, a map's entry or a dynamic value's part.
func partOf(s *value.Shape, name string) (*value.Shape, error) {
	if s.Type == value.Object {
		return fieldOf(s, name)
	}
	return s.Elements(), nil
}
