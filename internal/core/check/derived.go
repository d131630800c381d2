package check

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Derived is an attribute of a resource that is in no schema, and is computed from others.
type Derived struct {
	// From are the flat keys of the sources.
	From  []string
	Value func(sources []Arg) any
}

// DeclareDerived returns the part of a resource's tree for a derived attribute with these checks.
func DeclareDerived(name string, d *Derived, parts []*Check) *Check {
	for _, part := range parts {
		if part.OnlyDeclares() { // a slice names several objects
			part.Through = true
		}
	}
	return Group(OpField, name, append([]*Check{{Op: OpDerive, Derived: d}}, parts...)...)
}

// Derivation returns what DeclareDerived was given, if it made c, or else nil.
func (c *Check) Derivation() *Derived {
	if c.Op != OpField || len(c.Parts) == 0 {
		return nil
	}
	return c.Parts[0].Derived
}

// withDerived adds the derived attributes that root declares to the shape. If one cannot be added, the
// returned tree reports that mistake in its place.
func withDerived(shape *value.Shape, root *Check) (*value.Shape, *Check) {
	if !slices.ContainsFunc(root.Parts, func(c *Check) bool { return c.Derivation() != nil }) {
		return shape, root
	}
	extended, tree := *shape, *root
	extended.Fields, tree.Parts = slices.Clone(shape.Fields), slices.Clone(root.Parts)
	for i, part := range root.Parts {
		if part.Derivation() == nil {
			continue
		}
		field, err := derivedShape(shape, part, needsOneName(root, part.Name))
		if err != nil {
			tree.Parts[i] = Mistake("the derived attribute %q: %v", part.Name, err)
			continue
		}
		extended.Fields = append(extended.Fields, field)
	}
	slices.SortFunc(extended.Fields, func(a, b *value.Shape) int { return strings.Compare(a.Name, b.Name) })
	return &extended, &tree
}

var attributeName = regexp.MustCompile(`^[a-z0-9_]+$`)

func derivedShape(resource *value.Shape, c *Check, oneName bool) (*value.Shape, error) {
	d := c.Derivation()
	switch {
	case !attributeName.MatchString(c.Name):
		return nil, errors.New("its name must consist of lower-case letters, digits and _")
	case resource.Field(c.Name) != nil || c.Name == "id":
		return nil, errors.New("the schema has an attribute of that name")
	case len(d.From) == 0:
		return nil, errors.New("its From is empty")
	case d.Value == nil:
		return nil, errors.New("its Value is nil")
	}
	field := resource.Child(c.Name)
	field.Type, field.Optional = value.Dynamic, true
	inputs := make([]Input, len(d.From))
	for i, path := range d.From {
		source, err := Resolve(resource, path)
		if err != nil {
			return nil, fmt.Errorf("source %q: %w", path, err)
		}
		if source.Has(func(s *value.Shape) bool { return s.WriteOnly }) && ownsName(c) {
			return nil, fmt.Errorf("source %q is write-only, so no state would show that the name is the resource's own", path)
		}
		inputs[i] = Input{Path: path, Need: NeedOptional, Shape: source}
		field.Secret = field.Secret || source.HasSecret()
	}
	field.Derived = &value.Derivation{From: d.From, Compute: func(sources []*value.Value) any {
		args := make([]Arg, len(sources))
		for i, source := range sources {
			args[i] = inputs[i].With(source)
		}
		return derivedValue(d.Value(args), oneName)
	}}
	return field, nil
}

func ownsName(tree *Check) bool {
	for c := range tree.All() {
		if c.Op == OpProvide || c.Op == OpAvailable {
			return true
		}
	}
	return false
}

// needsOneName reports whether the attribute is some name's parent, or a quota's scope.
func needsOneName(root *Check, attribute string) bool {
	for c := range root.All() {
		if c.Op == OpQuota && c.Quota.Scope == attribute || slices.ContainsFunc(c.Parents, func(p Parent) bool { return p.Attribute == attribute }) {
			return true
		}
	}
	return false
}

// derivedValue converts the result of the author's function to the types of a configuration. It panics
// on an unsupported type, which is then reported like a panic in that function.
func derivedValue(raw any, oneName bool) any {
	var list []any
	switch raw := raw.(type) {
	case nil, string, int:
		return raw
	case []string:
		for _, item := range raw {
			list = append(list, item)
		}
	case []int:
		for _, item := range raw {
			list = append(list, item)
		}
	case []any:
		for _, item := range raw {
			list = append(list, derivedValue(item, true))
		}
	default:
		panic(fmt.Sprintf("the derived value is a %T, not a string, an int or a slice of them", raw))
	}
	if oneName {
		panic(fmt.Sprintf("the derived value has a %T where one string or int is needed", raw))
	}
	return list
}
