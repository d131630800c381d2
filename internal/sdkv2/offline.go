package sdkv2

import (
	"context"
	"regexp"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// OfValidateFunc returns the tree of one of the SDK's plain validators.
func OfValidateFunc(f sdk.SchemaValidateFunc) *check.Check {
	return offline(func(at *value.Value, arg any) error {
		ws, es := f(arg, at.FlatKey())
		errs := make([]error, len(es))
		for i, err := range es {
			errs[i] = outcome.Verdict(err)
		}
		return check.Join(ws, errs)
	})
}

// OfValidateDiagFunc is OfValidateFunc for validators that return diagnostics.
func OfValidateDiagFunc(f sdk.SchemaValidateDiagFunc) *check.Check {
	return offline(func(at *value.Value, arg any) error {
		path := pathOf(at)
		var findings []outcome.Finding
		for _, d := range f(arg, path) {
			finding := outcome.Finding{Kind: outcome.Rejected, Message: words.Outside(d.Summary), Detail: words.Outside(d.Detail)}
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

// wrongType matches the error of an SDK validator that got a value of the wrong type. The error has no
// type of its own to test for.
var wrongType = regexp.MustCompile(`^expected type of .* to be \w+$`)

func offline(validate func(at *value.Value, arg any) error) *check.Check {
	do := func(_ context.Context, at *value.Value, arg, _ any) error {
		err := validate(at, arg)
		for _, f := range outcome.Of(err) {
			if wrongType.MatchString(f.Message.String()) {
				return outcome.Mistake(words.Errorf("a validator of the wrong type was used: %s", f.Message))
			}
		}
		return err
	}
	// Calling the validator with a zero value shows whether it fits the attribute's type. A plan may
	// never show that, if an earlier alternative of an AnyOf always passes.
	try := func(s *value.Shape) error {
		if !s.Type.Scalar() {
			return nil
		}
		zero, mistakes := value.Of(s.Address, s.Zero()), []outcome.Finding(nil)
		panics.Isolate(context.Background(), func() []outcome.Finding { // a panic is reported when it runs
			mistakes = outcome.Only(outcome.Bug, outcome.Of(do(context.Background(), zero, zero.Raw, nil)))
			return nil
		})()
		return outcome.Err(mistakes)
	}
	return &check.Check{Op: check.OpCall, Func: &check.Func{Local: true, Do: do}, Try: try}
}

// pathOf returns v's place, with set elements by position. It is never empty, since the
// SDK's validators index into it.
func pathOf(v *value.Value) (path cty.Path) {
	if v.Parent == nil {
		return cty.GetAttrPath(v.Key)
	}
	for _, step := range v.Trail() {
		switch step.Parent.Shape.Type {
		case value.Object:
			path = path.GetAttr(step.Key)
		case value.Map:
			path = path.IndexString(step.Key)
		default:
			path = path.IndexInt(step.Index)
		}
	}
	return path
}
