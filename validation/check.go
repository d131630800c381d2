package validation

import (
	"context"
	"reflect"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/customdiff"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// Check is a [schema.NetworkValidator] for values of type T.
//
// T is string, int, float64 or bool for those attributes, and map[string]any for
// one block. A list or set fits []E, and a map fits map[string]E, if the elements
// fit E. A set also fits *schema.Set, and everything fits any. InternalValidate
// reports a check that does not fit.
type Check[T any] func(ctx context.Context, value T, meta any) error

// ValidateNetwork calls c. A value that does not fit T is reported as a bug in the provider.
func (c Check[T]) ValidateNetwork(ctx context.Context, v, meta any) error {
	typed, ok := v.(T)
	if !ok && v != nil {
		converted, _ := value.Of("", v).As(reflect.TypeFor[T]())
		typed, ok = converted.(T)
	}
	if !ok {
		return outcome.Mistake(words.Errorf("a Check[%v] was given a value of type %v", reflect.TypeFor[T](), reflect.TypeOf(v)))
	}
	return c(ctx, typed, meta)
}

// NetworkFunc returns c for a schema's NetworkValidateFunc field. The check works there as it does in
// NetworkValidators: it still gets a context, and shares requests.
func (c Check[T]) NetworkFunc() schema.NetworkValidateFunc {
	return check.SealKeyed(c.tree("NetworkFunc"), eval.Direct)
}

// ValueFunc returns c as a callback for [customdiff.ValidateValue]. The callback follows the provider's
// settings, and returns an error only if a finding must fail the plan.
//
// Prefer a check in the schema. ValidateValue passes unset and unknown values as zero values. It does
// not tell the check where a value is, whether it has changed, or whether it is sensitive.
// [Kind.Available] does not run through it.
func (c Check[T]) ValueFunc() customdiff.ValueValidationFunc {
	tree := c.tree("ValueFunc")
	return func(ctx context.Context, v, meta any) error { return sdkv2.Value(ctx, tree, v, meta) }
}

// tree returns c in the engine's form. user names the function that was given c.
func (c Check[T]) tree(user string) *check.Check {
	if c == nil {
		return check.Mistake("%s was given a nil check", user)
	}
	return check.Of(c)
}

func trees[T any](user string, checks []Check[T]) []*check.Check {
	parts := make([]*check.Check, len(checks))
	for i, c := range checks {
		parts[i] = c.tree(user)
	}
	return parts
}

// seal returns a tree as a check of T. It may change the tree, so the caller must not share it.
func seal[T any](tree *check.Check) Check[T] {
	if tree.Type == nil {
		tree.Type = reflect.TypeFor[T]()
	}
	return check.Seal[T](tree, eval.Direct)
}
