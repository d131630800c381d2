package schema

import (
	"context"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// NetworkValidateFunc checks the value v against the API. k is the value's
// place, such as "disk.0.size"; v has the type that [ResourceData.Get] returns,
// and is never unknown or unset; meta is the configured provider's.
//
// Each warning and each error becomes one diagnostic. The function must be safe
// for concurrent use. It has no context, so at its deadline it is abandoned
// rather than stopped; prefer a [NetworkValidator] if the client takes one.
type NetworkValidateFunc func(k string, v, meta any) (ws []string, es []error)

// NetworkValidator checks a value against the API, as a [NetworkValidateFunc]
// does. The context has the check's deadline, and ends on Ctrl-C.
//
// An error rejects the value, unless it is marked by [Warning] or [Unavailable],
// or is a time-out or transport error. [errors.Join] reports several findings.
// An answer is reused for equal values, but a rejection is confirmed by asking again.
type NetworkValidator interface {
	ValidateNetwork(ctx context.Context, value, meta any) error
}

// Warning marks a check's error as one to report without blocking the plan. It
// returns nil for nil.
func Warning(err error) error { return outcome.Warning(err) }

// Unavailable marks a check's error as a failure to get an answer, not a verdict
// on the value. The user is warned that the value was not checked. It returns
// nil for nil.
func Unavailable(err error) error { return outcome.Unavailable(err) }

// RetryAfter is [Unavailable] for an API that has said when to ask again, as in a
// Retry-After header. A pause of up to three seconds is waited for; with a longer
// one the value is not checked. An error of your own can say the same with a method
// RetryAfter() time.Duration.
func RetryAfter(err error, pause time.Duration) error { return outcome.RetryAfter(err, pause) }
