package framework

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// Validator fits the Validators of any attribute, block or nested object. Its fields are those
// of a [preflight.Attribute], which gives the types of the values:
//
//	framework.Validator{Provides: "role", NetworkValidators: []schema.NetworkValidator{role.Available()}}
//
// It validates nothing by itself. [Config] collects it, and the wrapper runs its checks during
// plan. So list it directly, and not inside another validator; use validation.Each for elements.
// A wrapped server warns of one that it has not collected.
type Validator preflight.Attribute

// Check returns a [Validator] that has only checks.
func Check(checks ...schema.NetworkValidator) Validator { return Validator{NetworkValidators: checks} }

// ours is a Validator, a pointer to one, or a struct that embeds one.
type ours interface{ validator() Validator }

func (v Validator) validator() Validator { return v }

// Description says that the value is checked during plan.
func (v Validator) Description(ctx context.Context) string {
	noteDescribed(ctx)
	return "value is checked against the API during plan"
}

// MarkdownDescription is the same as Description.
func (v Validator) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

// ValidateBool implements [validator.Bool].
func (v Validator) ValidateBool(ctx context.Context, req validator.BoolRequest, _ *validator.BoolResponse) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateDynamic implements [validator.Dynamic].
func (v Validator) ValidateDynamic(ctx context.Context, req validator.DynamicRequest, _ *validator.DynamicResponse) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateFloat32 implements [validator.Float32].
func (v Validator) ValidateFloat32(ctx context.Context, req validator.Float32Request, _ *validator.Float32Response) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateFloat64 implements [validator.Float64].
func (v Validator) ValidateFloat64(ctx context.Context, req validator.Float64Request, _ *validator.Float64Response) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateInt32 implements [validator.Int32].
func (v Validator) ValidateInt32(ctx context.Context, req validator.Int32Request, _ *validator.Int32Response) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateInt64 implements [validator.Int64].
func (v Validator) ValidateInt64(ctx context.Context, req validator.Int64Request, _ *validator.Int64Response) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateList implements [validator.List].
func (v Validator) ValidateList(ctx context.Context, req validator.ListRequest, _ *validator.ListResponse) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateMap implements [validator.Map].
func (v Validator) ValidateMap(ctx context.Context, req validator.MapRequest, _ *validator.MapResponse) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateNumber implements [validator.Number].
func (v Validator) ValidateNumber(ctx context.Context, req validator.NumberRequest, _ *validator.NumberResponse) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateObject implements [validator.Object].
func (v Validator) ValidateObject(ctx context.Context, req validator.ObjectRequest, _ *validator.ObjectResponse) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateSet implements [validator.Set].
func (v Validator) ValidateSet(ctx context.Context, req validator.SetRequest, _ *validator.SetResponse) {
	v.noteCalled(ctx, req.Config, req.Path)
}

// ValidateString implements [validator.String].
func (v Validator) ValidateString(ctx context.Context, req validator.StringRequest, _ *validator.StringResponse) {
	v.noteCalled(ctx, req.Config, req.Path)
}
