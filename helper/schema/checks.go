package schema

import (
	"context"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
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
// An error rejects the value, unless it is from [Warning], [Unavailable], [Denied] or [Postpone],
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

// Denied marks a check's error as a refusal to answer, such as a 403, or an object that cannot be
// dry-run. Unlike [Unavailable], it is not retried and does not count as a failure of the API. The
// user gets one warning for each check, or in strict mode an error. It returns nil for nil.
func Denied(err error) error { return outcome.Deny(err) }

// Postpone returns an error that gives no verdict now. The plan shows nothing, and the check runs
// again at apply. The reason goes into the report.
func Postpone(reason string) error { return outcome.Postpone(words.Outside(reason)) }

// RetryAfter is [Unavailable] for an API that has said when to ask again, as in a
// Retry-After header. A pause of up to three seconds is waited for; with a longer
// one the value is not checked. An error of your own can say the same with a method
// RetryAfter() time.Duration.
func RetryAfter(err error, pause time.Duration) error { return outcome.RetryAfter(err, pause) }
