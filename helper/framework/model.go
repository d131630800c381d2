package framework

import (
	"context"
	"math/big"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/host"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// Planned returns the planned object as the resource's model M, as req.Plan.Get gives it to Create
// or Update. Nulls stay null, what the API has yet to choose is unknown, and a write-only attribute
// is null. In a replacement it is the new object, and in a delete it is nil.
//
// The rule must set [schema.Rule.On], and its resource must be one that [Config] has collected. The
// rule should return the error. That postpones it if M cannot hold a value that is unknown until apply, as
// a Go slice cannot. Any other error is marked as the provider's bug.
func Planned[M any](ctx context.Context, in schema.RuleInput) (*M, error) {
	return readModel[M](ctx, in, true)
}

// Prior is like [Planned], for the prior state. It returns nil for a new resource.
func Prior[M any](ctx context.Context, in schema.RuleInput) (*M, error) {
	return readModel[M](ctx, in, false)
}

func readModel[M any](ctx context.Context, in schema.RuleInput, planned bool) (*M, error) {
	change := declare.GivenTo(in).Change
	switch {
	case change == nil:
		return nil, outcome.Mistake(words.Errorf("the rule reads the resource's model, so it must set On"))
	case change.ReadModel == nil:
		return nil, outcome.Mistake(words.Errorf("the rule reads the resource's model, which needs a resource that framework.Config has collected"))
	case planned:
		change.ReadsPlanned()
	}
	var model *M
	err := change.ReadModel(ctx, planned, &model)
	if outcome.Worst(outcome.Of(err)) == outcome.Pending {
		return nil, err
	}
	if err != nil {
		return nil, outcome.Mistake(words.Errorf("the rule cannot read the resource into a %T: %v", *new(M), err))
	}
	return model, nil
}

func modelReader(resource func() tfsdk.Config) host.ModelReader {
	return func(ctx context.Context, object *wire.Encoded, hidden []*value.Value, target any) (err error) {
		config := resource()
		if config.Raw, err = (*tfprotov6.DynamicValue)(object).Unmarshal(config.Schema.Type().TerraformType(ctx)); err != nil {
			return err
		}
		if len(hidden) > 0 {
			if config.Raw, err = withUnknown(config.Raw, hidden); err != nil {
				return err
			}
		}
		if errs := config.Get(ctx, target).Errors(); len(errs) > 0 {
			return words.Errorf("%s", withoutPreamble(errs[0].Detail()))
		}
		return nil
	}
}

// withoutPreamble drops the paragraph in which the Framework asks for a bug report, as ours does too.
func withoutPreamble(detail string) string {
	if _, cause, ok := strings.Cut(detail, "\n\n"); ok {
		detail = cause
	}
	return strings.Join(strings.Fields(detail), " ")
}

// withUnknown makes the hidden values unknown. It finds them by attribute and text, since the
// elements of a set have no index.
func withUnknown(object tftypes.Value, hidden []*value.Value) (tftypes.Value, error) {
	isHidden := value.Among(hidden)
	return tftypes.Transform(object, func(path *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		var names []string
		for _, step := range path.Steps() {
			if name, ok := step.(tftypes.AttributeName); ok {
				names = append(names, string(name))
			}
		}
		if text, ok := textOf(v); ok && isHidden(strings.Join(names, "."), text) {
			return tftypes.NewValue(v.Type(), tftypes.UnknownValue), nil
		}
		return v, nil
	})
}

// textOf returns a known string or number as text.
func textOf(v tftypes.Value) (text string, ok bool) {
	var number big.Float
	switch {
	case v.IsNull() || !v.IsKnown():
		return "", false
	case v.As(&text) == nil:
		return text, true
	case v.As(&number) == nil:
		return number.Text('f', -1), true
	}
	return "", false
}
