package check

import (
	"context"
	"errors"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// KeyedFunc is the public NetworkValidateFunc.
type KeyedFunc = func(k string, v, meta any) (ws []string, es []error)

// OfKeyed returns the tree of f, or nil if f is nil.
func OfKeyed(f KeyedFunc) *Check {
	if f == nil {
		return nil
	}
	if funcs.Name(f) == keyedName {
		probe := &funcs.Probe[*Check]{}
		f("", probe, nil)
		return probe.Answer
	}
	return &Check{Op: OpCall, Func: &Func{
		ID: funcs.IDOf(f), Code: f, Keyed: true,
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
				ws = append(ws, f.Message)
			} else {
				es = append(es, outcome.Err([]outcome.Finding{f}))
			}
		}
		return ws, es
	}
}

var keyedName = funcs.Name(SealKeyed(nil, nil))
