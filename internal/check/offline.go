package check

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// OfValidateFunc returns the tree of one of the SDK's plain validators.
func OfValidateFunc(f sdk.SchemaValidateFunc) *Check {
	return offline(f, func(at *value.Value, arg any) error {
		ws, es := f(arg, at.FlatKey())
		errs := make([]error, len(es))
		for i, err := range es {
			errs[i] = outcome.Verdict(err)
		}
		return Join(ws, errs)
	})
}

// OfValidateDiagFunc is OfValidateFunc for validators that return diagnostics.
func OfValidateDiagFunc(f sdk.SchemaValidateDiagFunc) *Check {
	return offline(f, func(at *value.Value, arg any) error {
		path := at.Path()
		if len(path) == 0 { // the SDK's validators index into the path
			path = cty.GetAttrPath(at.Key)
		}
		var findings []outcome.Finding
		for _, d := range f(arg, path) {
			finding := outcome.Finding{Kind: outcome.Rejected, Message: d.Summary, Detail: d.Detail}
			if d.Severity == diag.Warning {
				finding.Kind = outcome.Warned
			}
			if n := len(d.AttributePath); n > 0 && !d.AttributePath.Equals(path) {
				if step, ok := d.AttributePath[n-1].(cty.IndexStep); ok && step.Key.Type() == cty.String {
					finding.Below = step.Key.AsString()
				}
			}
			findings = append(findings, finding)
		}
		return outcome.Err(findings)
	})
}

// wrongType matches the only sign that the SDK's validators give of having
// been put on a value of the wrong type.
var wrongType = regexp.MustCompile(`^expected type of .* to be \w+$`)

func offline(code any, validate func(at *value.Value, arg any) error) *Check {
	do := func(_ context.Context, at *value.Value, arg, _ any) error {
		err := validate(at, arg)
		for _, f := range outcome.Of(err) {
			if wrongType.MatchString(f.Message) {
				return outcome.Mistake(errors.New("a validator of the wrong type was used: " + f.Message))
			}
		}
		return err
	}
	c := &Check{Op: OpCall, Func: &Func{Code: code, Local: true, Do: do}}
	c.Verify = func(s *value.Shape) error {
		if !s.Kind.Scalar() || !isStock(code) {
			return nil
		}
		return tryZero(c, s)
	}
	return c
}

// isStock reports whether f is one of the SDK's own validators, or our
// forwarder to one. These have no side effects, so they can be tried out.
func isStock(f any) bool {
	file := funcs.Origin(f)
	return strings.Contains(file, "terraform-plugin-sdk") && strings.Contains(file, "/helper/validation/") ||
		strings.Contains(file, "/validation/sdk_gen.go:")
}

// tryZero finds a validator of the wrong type even where a passing
// alternative keeps it from ever running.
func tryZero(c *Check, s *value.Shape) (err error) {
	defer func() {
		if recover() != nil {
			err = nil // if it also panics on a real value, that is reported then
		}
	}()
	zero := value.Of(s.Address, s.Zero())
	return outcome.Err(outcome.Only(outcome.Bug, outcome.Of(c.Func.Do(context.Background(), zero, zero.Raw, nil))))
}
