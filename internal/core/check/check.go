// Package check holds the form that every check takes inside the engine. The checks of a resource are a
// tree of [Check] that mirrors its schema. This package builds such trees and verifies them against a
// schema. It runs no check.
//
// A mistake is an error in how the provider's author has declared a check.
package check

import (
	"context"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Op says what a Check does, and which of its fields are set.
type Op uint8

// The operations up to OpField only lead to other checks, so they also apply
// to values that are partly unknown.
const (
	OpAll       Op = iota // Parts apply to the value
	OpEach                // Parts apply to each element
	OpKeys                // Parts apply to each map key
	OpField               // Parts apply to the attribute or map entry Name
	OpExpand              // Expand builds a check from the value
	OpInspect             // Inspect judges a value that may be partly unknown
	OpCall                // Func judges a wholly known value
	OpAnyOf               // one of Parts must pass
	OpNot                 // Parts[0] must not pass; Name is the message
	OpWhen                // Parts[1] applies if Parts[0] passes
	OpExists              // Names must know the value; Name is the kind
	OpAvailable           // Names must not know the value; Name is the kind
	OpProvide             // the value names an object of the kind Name in Parents
	OpChange              // the resource changes the object of the kind Name that the value names
	OpDerive              // the value is Derived
	OpRule                // Rule judges attributes of a block; Name is its name
	OpQuota               // the plan must fit Quota; Name is the rule's
	OpMistake             // reports the author's mistake; Name is the message
)

// Check is a node of the tree. It does not change once built.
type Check struct {
	Op    Op
	Name  string
	Parts []*Check
	// Description says in the author's words what the whole subtree checks.
	Description string
	// Type is the Go type that the check takes; nil takes anything.
	Type reflect.Type

	// Always and Uncached hold for the whole subtree.
	Always   bool // run on unchanged values too
	Uncached bool // neither keep nor share answers

	// Through makes an OpField apply to each element, if the value turns out to be a list.
	Through bool

	Func    *Func
	Rule    *Rule
	Names   *Names
	Quota   *Quota
	Derived *Derived
	Parents []Parent
	// Exposes are the flat keys, within the block, of what an OpProvide shows to other resources' rules.
	Exposes []string
	Inspect func(*value.Value) []outcome.Finding
	// Expand returns a check of the value, and a function that rewords each of
	// that check's findings.
	Expand func(*value.Value) (*Check, func(*outcome.Finding))
	// Verify returns an error if this check does not fit a shape, beyond what Op and Type require.
	Verify func(*value.Shape) error
	// Try is like Verify, but calls the author's code, so only a unit test runs it.
	Try func(*value.Shape) error
}

// Func is an author's function of one value.
type Func struct {
	// ID is comparable, and is equal for functions that may share their answers.
	ID any
	// Local functions make no request: they are not queued, timed or cached.
	Local bool
	// Keyed functions get the value's path, so only the elements of one attribute share their answers.
	Keyed bool
	// Do checks the value at. arg is that value, converted to the check's Type.
	Do func(ctx context.Context, at *value.Value, arg, meta any) error
}

// Parent is an attribute that names the object within which a name is unique.
type Parent struct{ Kind, Attribute string }

// Group returns a check of op over the parts that are not nil, or nil if there
// are none.
func Group(op Op, name string, parts ...*Check) *Check {
	parts = slices.DeleteFunc(parts, func(c *Check) bool { return c == nil })
	if len(parts) == 0 {
		return nil
	}
	return &Check{Op: op, Name: name, Parts: parts}
}

// Mistake returns a check that reports the provider's bug.
func Mistake(format string, args ...any) *Check {
	return &Check{Op: OpMistake, Name: fmt.Sprintf(format, args...)}
}

// Structural reports whether c only leads to other checks.
func (c *Check) Structural() bool { return c.Op <= OpField }

// OnlyDeclares reports whether c only describes a value, as Provides does, and never rejects it.
func (c *Check) OnlyDeclares() bool { return c.Op == OpProvide || c.Op == OpChange || c.Op == OpDerive }

// MayRunUnchanged reports whether anything in c may apply to an unchanged value.
func (c *Check) MayRunUnchanged() bool {
	return c.Always || c.Op == OpExpand || len(c.Parents) > 0 || slices.ContainsFunc(c.Parts, (*Check).MayRunUnchanged)
}

// All yields c and every check inside it.
func (c *Check) All() iter.Seq[*Check] {
	return func(yield func(*Check) bool) { c.visit(yield) }
}

func (c *Check) visit(yield func(*Check) bool) bool {
	if !yield(c) {
		return false
	}
	for _, part := range c.Parts {
		if !part.visit(yield) {
			return false
		}
	}
	return true
}
