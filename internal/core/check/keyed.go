package check

import (
	"context"
	"errors"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// KeyedFunc is the public NetworkValidateFunc.
type KeyedFunc = func(k string, v, meta any) (ws []string, es []error)

// OfKeyed returns the tree of f, or nil if f is nil.
func OfKeyed(f KeyedFunc) *Check {
	if f == nil {
		return nil
	}
	if c, ok := sealedKeyed.Open(f, func(ctx context.Context) { f("", ctx, nil) }); ok {
		return c
	}
	return &Check{Op: OpCall, Func: &Func{
		ID: funcs.IDOf(f), Keyed: true,
		Do: func(_ context.Context, at *value.Value, arg, meta any) error {
			return Join(f(at.FlatKey(), arg, meta))
		},
	}}
}

// Join makes one error of a validator's warnings and errors.
func Join(ws []string, es []error) error {
	var errs []error
	for _, w := range ws {
		errs = append(errs, outcome.Warning(errors.New(w)))
	}
	return errors.Join(append(errs, es...)...)
}

// SealKeyed is Seal for the signature of a NetworkValidateFunc.
//
//go:noinline
func SealKeyed(c *Check, run Runner) KeyedFunc {
	return func(k string, v, meta any) (ws []string, es []error) {
		if probe, ok := v.(context.Context); ok && funcs.Answer(probe, c) {
			return nil, nil
		}
		for _, f := range outcome.Of(run(context.Background(), c, value.Of(k, v), meta)) {
			if f.Kind == outcome.Warned {
				ws = append(ws, f.Message.String())
			} else {
				es = append(es, outcome.Err([]outcome.Finding{f}))
			}
		}
		return ws, es
	}
}

var sealedKeyed = funcs.SealsLike[*Check](SealKeyed(nil, nil))
