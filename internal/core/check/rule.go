package check

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Rule judges several attributes of one block together.
type Rule struct {
	ID     any
	Inputs []Input
	// On, if not zero, makes it a rule about a change of the whole resource.
	On      model.Action
	Partial bool
	// Sees are the kinds that it reads from the plan.
	Sees []string
	// Do gets a nil change if On is zero, and a nil plan if Sees is empty.
	Do func(ctx context.Context, args []Arg, change *Change, plan PlannedObjects, meta any) error
	// Empty, if set, takes the place of Do in a rule from Kind.Empty. It is the OpExists of the
	// children's kind. Its Parents name attributes of the resource that is deleted.
	Empty *Check
}

// PlannedObjects gives a rule the planned objects of the kinds in its Sees. Its methods panic on any other kind.
type PlannedObjects interface {
	Object(kind, name string, parents []string) (*model.Shown, bool)
	Objects(kind string, parents []string) []*model.Shown
}

// Change is what a rule with On is about.
type Change struct {
	Action model.Action
	ID     string
	// Prior is the state. Configured is the configuration, completed with what the provider has
	// planned. Planned is the planned state, in which the values that the API will choose are unknown.
	// If one of the three does not exist, as Prior for a create, all its attributes are unset.
	Prior, Configured, Planned *value.Value
	// Data returns the SDK's ResourceData. It is nil for other resources.
	Data func() (any, error)
	// ReadModel decodes the planned or the prior object into a model of the Plugin Framework. It
	// is nil for other resources.
	ReadModel func(ctx context.Context, planned bool, target any) error
	// ReadsPlanned is called when the rule asks about the new object.
	ReadsPlanned func()
}

// Need is what a rule wants of an input.
type Need uint8

const (
	NeedValue    Need = iota // set and known
	NeedOptional             // known, if it is set
	NeedPresence             // only whether it is set
)

// Input is an attribute that a rule reads, by its flat key within the block.
type Input struct {
	Path  string
	Need  Need
	Shape *value.Shape // set by Bind
}

// Arg is an Input with what the configuration has there.
type Arg struct {
	Input
	Value *value.Value // nil if a list or map has no such element
	Set   bool
}

// With returns the argument for a value, which may be nil. A default does not count as set, since a
// user cannot remove it. Neither does an empty collection, which modules pass to mean none.
func (in Input) With(v *value.Value) Arg {
	if v == nil {
		return Arg{Input: in}
	}
	empty := v.State == value.Known && !v.Shape.Type.Scalar() && len(v.Items) == 0
	return Arg{Input: in, Value: v, Set: v.State != value.Unset && !v.Defaulted && !empty}
}

// ruleName keeps names usable in a list of checks to skip.
var ruleName = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func bindRule(c *Check, block *value.Shape) (*Rule, error) {
	switch {
	case !ruleName.MatchString(c.Name):
		return nil, errors.New("its Name must consist of letters, digits, _ and -")
	case c.Op == OpQuota:
		return nil, c.Quota.verify(block)
	case c.Rule.On != 0 && block.Address != "":
		return nil, errors.New("a rule with On belongs on the resource, not on a block")
	case c.Rule.On >= 2*model.Delete:
		return nil, errors.New("its On is no combination of OnCreate, OnUpdate, OnReplace and OnDelete")
	case c.Rule.Empty != nil:
		return c.Rule, verifyEmpty(c.Rule.Empty, block)
	case slices.Contains(c.Rule.Sees, ""):
		return nil, errors.New("its Sees has an empty kind")
	case c.Rule.Do == nil:
		return nil, errors.New("its Check is nil")
	case len(c.Rule.Inputs) == 0 && c.Rule.On == 0:
		return nil, errors.New("it has no inputs")
	}
	rule := *c.Rule
	rule.Inputs = slices.Clone(rule.Inputs)
	for i, in := range rule.Inputs {
		shape, err := Resolve(block, in.Path)
		if err != nil {
			return nil, fmt.Errorf("input %q: %w", in.Path, err)
		}
		rule.Inputs[i].Shape = shape
	}
	return &rule, nil
}

// IDAttribute names a resource's id, which the SDK's schemas need not declare.
const IDAttribute = "id"

func verifyEmpty(children *Check, resource *value.Shape) error {
	if children.Op == OpMistake {
		return errors.New(children.Name)
	}
	for _, parent := range children.Parents {
		if parent.Attribute == IDAttribute {
			continue
		}
		s, err := Resolve(resource, parent.Attribute)
		if err != nil {
			return err
		}
		if !s.Type.Scalar() && s.Derived == nil {
			return fmt.Errorf("%s is a %s, not a name", parent.Attribute, s.Describe())
		}
	}
	return nil
}

// Resolve returns the shape at a flat key.
func Resolve(s *value.Shape, path string) (*value.Shape, error) {
	for step := range strings.SplitSeq(path, ".") {
		switch s.Type {
		case value.Object:
			field, err := fieldOf(s, step)
			if err != nil {
				return nil, err
			}
			s = field
		case value.List:
			if i, err := strconv.Atoi(step); err != nil || i < 0 {
				return nil, fmt.Errorf("%s is a list, so an index must follow it, as in %s.0", s.Address, s.Name)
			}
			s = s.Elem
		case value.Map, value.Dynamic:
			s = s.Elements()
			if s.Type.Scalar() { // a key may hold dots
				return s, nil
			}
		case value.Set:
			return nil, fmt.Errorf("%s is a set, whose elements have no address; put the rule on its block", s.Address)
		default:
			return nil, fmt.Errorf("%s is a %s and has no parts", s.Address, s.Type)
		}
	}
	return s, nil
}

func fieldOf(block *value.Shape, name string) (*value.Shape, error) {
	if field := block.Field(name); field != nil {
		return field, nil
	}
	return nil, NoAttribute(block, name)
}

// NoAttribute says that the block lacks an attribute, and names the nearest.
func NoAttribute(block *value.Shape, name string) error {
	return fmt.Errorf("there is no attribute %q%s", name, near.Hint(near.Nearest(name, slices.Values(block.FieldNames()))))
}

// IsRule reports whether c is skipped by a name of its own.
func (c *Check) IsRule() bool { return c.Op == OpRule || c.Op == OpQuota }

// Stage says when in a resource's plan a check runs.
type Stage uint8

// The stages. All but the first need the planned change.
const (
	OfValues Stage = iota
	OfQuotas
	OfChange // rules with On
)

// Stage returns the stage of a part of a program's Root.
func (c *Check) Stage() Stage {
	switch {
	case c.Op == OpQuota:
		return OfQuotas
	case c.Op == OpRule && c.Rule.On != 0:
		return OfChange
	}
	return OfValues
}

// NeedsChange reports whether c can run only once the resource has been planned.
func (c *Check) NeedsChange() bool { return c.Stage() != OfValues }

// IsGuard reports whether the rule runs only when an object is deleted or replaced, and needs no
// configured value.
func (r *Rule) IsGuard() bool { return r.On == model.Delete|model.Replace && len(r.Inputs) == 0 }

// RunsBeforeDelete reports whether the rule may stop the delete of an old object. A rule about
// replacements alone may, if nothing shows that it needs the new object. Its plan may have postponed it,
// and after the delete it could save nothing.
func (r *Rule) RunsBeforeDelete() bool {
	return r.On&model.Delete != 0 || r.On == model.Replace && len(r.Inputs) == 0 && len(r.Sees) == 0
}

// NoChanges returns an error for each rule of a data source that needs a change, since such a rule
// would never run.
func NoChanges(tree *Check) error {
	if i := slices.IndexFunc(tree.Parts, (*Check).NeedsChange); i >= 0 {
		return fmt.Errorf("rule %q is about a change, which a data source does not have", tree.Parts[i].Name)
	}
	return nil
}
