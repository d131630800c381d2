package schema

import (
	"fmt"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
)

// RuleInput gives a rule its inputs.
//
// Its methods panic on a path that the rule may not read. Action, ID, Prior, Planned and Data also
// panic in a rule without [Rule.On], because resources share the answers of such a rule. Preflight
// reports the panic as a bug in the provider.
type RuleInput declare.RuleInput

func (in RuleInput) given() declare.Given { return declare.GivenTo(in) }

// Get returns the value at a path that is listed in Inputs or Optional, in the type that
// [ResourceData.Get] uses. An unset value is that type's zero value.
func (in RuleInput) Get(path string) any {
	switch arg := in.arg(path); {
	case arg.Need == check.NeedPresence:
		panic(fmt.Sprintf("the rule reads %q, which it lists only in Present", path))
	case arg.Value == nil:
		return arg.Shape.Zero()
	default:
		return arg.Value.Go()
	}
}

// IsSet reports whether the user has set the path. A default does not count, and
// neither does an empty list, set or map.
func (in RuleInput) IsSet(path string) bool { return in.arg(path).Set }

// Blame makes err point at the attribute at path. The rule must list the path, unless it sets
// [Rule.On]. Blame returns nil for nil.
func (in RuleInput) Blame(path string, err error) error {
	if in.given().Change == nil {
		in.arg(path)
	} else {
		in.shape(path)
	}
	return outcome.Below(path, err)
}

// Action returns what the change does.
func (in RuleInput) Action() Action { return Action(in.about().Action) }

// ID returns the id in the prior state, or "" for a new resource.
func (in RuleInput) ID() string { return in.about().ID }

// Prior returns what the prior state has at a path, or else the zero value of its type. The
// path "" gives the whole resource, as a map[string]any.
func (in RuleInput) Prior(path string) any {
	shape := in.shape(path)
	if v, reached := in.about().Prior.Descend(path); reached {
		return v.Go()
	}
	return shape.Zero()
}

// Planned is like Prior, but returns the new value. That is the configured value or its default. For an
// Optional and Computed attribute that is left out, it is the value in the state.
//
// If the value or a configured part of it is unknown, known is false and the unknown part reads as
// unset. The Plugin Framework plans an Optional and Computed attribute as unknown, unless it has
// UseStateForUnknown.
func (in RuleInput) Planned(path string) (v any, known bool) {
	shape := in.shape(path)
	in.about().ReadsPlanned()
	configured, reached := in.about().Configured.Descend(path)
	planned, _ := in.about().Planned.Descend(path)
	known = configured.State != value.Unknown && (configured.State != value.Unset || planned.State != value.Unknown)
	if !reached {
		return shape.Zero(), known
	}
	return configured.Go(), known && !slices.ContainsFunc(configured.Items, (*value.Value).Waiting)
}

// Data returns the ResourceData that the resource's Create, Update or Delete function would get. For a
// replacement, that is what Create would get. Each call returns a new copy, so writing to it changes
// nothing. Data works only for SDK resources that a [Provider] or [Wrap] serves.
func (in RuleInput) Data() *ResourceData {
	if in.about().Data == nil {
		panic("the rule calls Data, which needs a resource of the SDK that schema.Provider or schema.Wrap serves; use Planned")
	}
	in.about().ReadsPlanned()
	data, err := in.about().Data()
	if err != nil {
		panic(fmt.Sprint("the SDK cannot build the rule's Data: ", err))
	}
	return data.(*ResourceData)
}

func (in RuleInput) about() *check.Change {
	if in.given().Change == nil {
		panic("the rule asks about the change, so it must set On")
	}
	return in.given().Change
}

func (in RuleInput) shape(path string) *value.Shape {
	shape := in.about().Prior.Shape
	if path == "" {
		return shape
	}
	shape, err := check.Resolve(shape, path)
	if err != nil {
		panic(fmt.Sprintf("the rule uses the path %q: %v", path, err))
	}
	return shape
}

func (in RuleInput) arg(path string) check.Arg {
	args := in.given().Args
	i := slices.IndexFunc(args, func(arg check.Arg) bool { return arg.Path == path })
	if i < 0 {
		panic(fmt.Sprintf("the rule uses %q, which is not among its inputs", path))
	}
	return args[i]
}
