package check

import (
	"errors"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Bind verifies a tree against the shape that it applies to. It returns a copy that is ready to run,
// and the author's mistakes. In the copy, a check that has a mistake is replaced by one that reports
// it. If try is set, Bind also calls each [Check.Try].
func Bind(c *Check, s *value.Shape, try bool) (*Check, []error) {
	b := binder{try: try}
	return b.bind(c, s, []*value.Shape{s}), b.mistakes
}

type binder struct {
	try      bool
	mistakes []error
}

// bind binds c to s. blocks are those that are s or contain it, the nearest first.
func (b *binder) bind(c *Check, s *value.Shape, blocks []*value.Shape) *Check {
	if s.Type == value.Object && s != blocks[0] {
		blocks = append([]*value.Shape{s}, blocks...)
	}
	bound := *c
	inner, err := fit(&bound, s, blocks)
	if err == nil && b.try && c.Try != nil {
		err = c.Try(s)
	}
	if err != nil {
		mistake := Mistake("%v", err)
		if s.Address != "" {
			err = fmt.Errorf("%s: %w", s.Address, err)
		}
		b.mistakes = append(b.mistakes, err)
		return mistake
	}
	before := len(b.mistakes)
	bound.Parts = make([]*Check, len(c.Parts))
	for i, part := range c.Parts {
		bound.Parts[i] = b.bind(part, inner, blocks)
	}
	if !c.Structural() && len(b.mistakes) > before {
		// AnyOf, Not and When must report a mistake even in a branch that does not run.
		return Mistake("%v", b.mistakes[before])
	}
	return &bound
}

// fit verifies c without its parts, and returns the shape that they apply to.
func fit(c *Check, s *value.Shape, blocks []*value.Shape) (*value.Shape, error) {
	if !s.Fits(c.Type) {
		hint := ""
		if s.Elem != nil && s.Elem.Fits(c.Type) {
			hint = "; to check the elements, put it inside validation.Each or on Elem"
		}
		return nil, fmt.Errorf("a Check[%v] does not fit a value of type %s%s", c.Type, s.Describe(), hint)
	}
	if err := c.Applies(s); err != nil {
		return nil, err
	}
	for _, parent := range c.Parents {
		field, err := nearestField(blocks, parent.Attribute)
		if err != nil {
			return nil, fmt.Errorf("parent of the %s: %w", c.Name, err)
		}
		if !field.Type.Scalar() && field.Derived == nil {
			return nil, fmt.Errorf("parent of the %s: %s is a %s, not a name", c.Name, field.Name, field.Describe())
		}
	}
	for _, path := range c.Exposes {
		exposed, err := Resolve(blocks[0], path)
		if err != nil {
			return nil, fmt.Errorf("%q in Exposes: %w", path, err)
		}
		if exposed.HasSecret() {
			return nil, fmt.Errorf("%s is sensitive or write-only, so it cannot be in Exposes", path)
		}
	}
	if c.Verify != nil && s.Type != value.Dynamic {
		if err := c.Verify(s); err != nil {
			return nil, err
		}
	}
	switch c.Op {
	case OpEach:
		return s.Elements(), nil
	case OpKeys:
		return s.Child(""), nil
	case OpField:
		return partOf(s, c.Name)
	case OpRule, OpQuota:
		rule, err := bindRule(c, s)
		if err != nil {
			return nil, fmt.Errorf("rule %q: %w", c.Name, err)
		}
		c.Rule = rule
	}
	return s, nil
}

// nearestField returns the attribute of that name in the first block that has one.
func nearestField(blocks []*value.Shape, name string) (*value.Shape, error) {
	all := &value.Shape{}
	for _, block := range blocks {
		if field := block.Field(name); field != nil {
			return field, nil
		}
		all.Fields = append(all.Fields, block.Fields...)
	}
	return nil, NoAttribute(all, name)
}

// Applies returns an error if c's operation does not apply to values of the shape.
func (c *Check) Applies(s *value.Shape) error {
	var want string
	switch typ := s.Type; {
	case c.Op == OpMistake:
		return errors.New(c.Name)
	case typ == value.Dynamic:
		return nil
	case c.Op == OpEach && (typ.Scalar() || typ == value.Object):
		want = "Each needs a list, set or map"
	case c.Op == OpKeys && typ != value.Map:
		want = "EachKey needs a map"
	case c.Op == OpField && typ != value.Map && typ != value.Object:
		want = "Field needs a map or one block (for a list or set of blocks, put it inside Each)"
	case c.Op == OpProvide && typ != value.String && typ != value.Int && typ != value.Number:
		want = "Provides needs a string or an integer"
	case c.Op == OpChange && typ != value.String && typ != value.Int && typ != value.Number:
		want = "Changes needs a string or an integer"
	default:
		return nil
	}
	return fmt.Errorf("%s, not a value of type %s", want, s.Describe())
}
