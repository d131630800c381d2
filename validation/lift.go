package validation

import (
	"context"
	"reflect"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// WithClient returns a check that gets the provider's meta as the type C, with no type assertion. A
// meta of another type is reported as a bug in the provider.
func WithClient[T, C any](f func(ctx context.Context, value T, client C) error) Check[T] {
	if f == nil {
		return seal[T](check.Mistake("WithClient was given a nil function"))
	}
	return seal[T](check.OfFunc(f, func(ctx context.Context, v, meta any) error {
		client, ok := meta.(C)
		if !ok {
			return outcome.Mistake(words.Errorf("the check needs a meta of type %v, but the provider's is %v", reflect.TypeFor[C](), reflect.TypeOf(meta)))
		}
		typed, _ := v.(T) // the engine has converted it
		return f(ctx, typed, client)
	}))
}

// Online returns f as a check.
func Online[T any](f schema.NetworkValidateFunc) Check[T] {
	if f == nil {
		return seal[T](check.Mistake("Online was given a nil function"))
	}
	return lifted[T](check.OfKeyed(f))
}

// Offline returns one of the SDK's plain validators as a check. f must make no request: it is not
// queued, timed or cached. If f does not fit the value's type, that is reported as a bug in the
// provider.
func Offline[T any](f schema.SchemaValidateFunc) Check[T] {
	if f == nil {
		return seal[T](check.Mistake("Offline was given a nil function"))
	}
	return lifted[T](sdkv2.OfValidateFunc(f))
}

// OfflineDiag is [Offline] for a validator that returns diagnostics.
func OfflineDiag[T any](f schema.SchemaValidateDiagFunc) Check[T] {
	if f == nil {
		return seal[T](check.Mistake("OfflineDiag was given a nil function"))
	}
	return lifted[T](sdkv2.OfValidateDiagFunc(f))
}

// lifted returns an untyped function as a check that fits only attributes of type T. The function still
// gets values in the types of ResourceData.Get, which it was written for.
func lifted[T any](tree *check.Check) Check[T] {
	return seal[T](check.Group(check.OpAll, "", tree))
}
