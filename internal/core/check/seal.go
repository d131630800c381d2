package check

import (
	"context"
	"reflect"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Runner runs a tree on one value, when the provider's own code calls a check directly.
type Runner func(ctx context.Context, c *Check, v *value.Value, meta any) error

// Seal wraps the tree c in a plain function, which is the public form of a check. [Of] gets c back from
// that function. If the function is called directly, it passes c to run.
//
//go:noinline
func Seal[T any](c *Check, run Runner) func(context.Context, T, any) error {
	return func(ctx context.Context, v T, meta any) error {
		if funcs.Answer(ctx, c) {
			return nil
		}
		return run(ctx, c, value.Of("value", v), meta)
	}
}

// Inlining Seal would rename its closures.
var sealed = funcs.SealsLike[*Check](Seal[any](nil, nil))

// OfRuleFunc returns the tree that Seal has hidden in a rule's function, or nil.
func OfRuleFunc[T any](f func(context.Context, T, any) error) *Check {
	held, _ := sealed.Open(f, func(ctx context.Context) { _ = f(ctx, *new(T), nil) })
	return held
}

// Validator is the public NetworkValidator.
type Validator interface {
	ValidateNetwork(ctx context.Context, value, meta any) error
}

// Of returns the tree of a validator, or nil if it is nil.
func Of(v Validator) *Check {
	rv := reflect.ValueOf(v)
	if v == nil || (rv.Kind() == reflect.Func || rv.Kind() == reflect.Pointer) && rv.IsNil() {
		return nil
	}
	c := &Check{Op: OpCall, Func: &Func{
		Do: func(ctx context.Context, _ *value.Value, arg, meta any) error {
			return v.ValidateNetwork(ctx, arg, meta)
		},
	}}
	switch {
	case rv.Kind() == reflect.Func:
		c.Type = checkedType(rv.Type())
		if held, ok := sealed.Open(v, func(ctx context.Context) {
			rv.Call([]reflect.Value{reflect.ValueOf(ctx), reflect.Zero(c.Type), reflect.Zero(rv.Type().In(2))})
		}); ok {
			return held
		}
		c.Func.ID = [2]any{rv.Type(), funcs.IDOf(v)}
	case rv.Comparable():
		c.Func.ID = v
	default:
		c.Func.ID = c.Func
	}
	return c
}

// OfFunc returns the tree of do, an adapter for the author's function code.
func OfFunc(code any, do func(ctx context.Context, arg, meta any) error) *Check {
	return &Check{Op: OpCall, Func: &Func{
		ID: funcs.IDOf(code),
		Do: func(ctx context.Context, _ *value.Value, arg, meta any) error { return do(ctx, arg, meta) },
	}}
}

// checkedType returns T if fn has the signature of a Check[T], else nil.
func checkedType(fn reflect.Type) reflect.Type {
	if fn.NumIn() != 3 || fn.In(0) != reflect.TypeFor[context.Context]() || fn.In(2) != reflect.TypeFor[any]() {
		return nil
	}
	return fn.In(1)
}
