package schema

import (
	"context"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// NetworkValidateFunc checks the value v against the API. k is the value's path, such as "disk.0.size".
// v has the type that [ResourceData.Get] returns, and is never unknown or unset. meta is what the
// provider's configure function returned.
//
// Each warning and each error becomes one diagnostic. The function must be safe for concurrent use. It
// gets no context, so Preflight cannot stop it at the deadline, and only stops waiting for it. Prefer a
// [NetworkValidator] if your client takes a context.
type NetworkValidateFunc func(k string, v, meta any) (ws []string, es []error)

// NetworkValidator checks a value against the API, as a [NetworkValidateFunc]
// does. The context has the check's deadline, and ends on Ctrl-C.
//
// An error rejects the value. The exceptions are time-outs, transport errors, and errors from
// [Warning], [Unavailable], [Denied], [Postpone] or [RetryAfter]. Use [errors.Join] to report several
// findings.
//
// Preflight reuses an answer for equal values. If a cached answer rejects a value, Preflight asks again
// to confirm it.
type NetworkValidator interface {
	ValidateNetwork(ctx context.Context, value, meta any) error
}

// Warning marks a check's error as one to report without blocking the plan. It
// returns nil for nil.
func Warning(err error) error { return outcome.Warning(err) }

// Unavailable marks a check's error to say that the API gave no answer. The value is not rejected.
// Preflight retries, and if that fails, warns the user that the value was not checked. Unavailable
// returns nil for nil.
func Unavailable(err error) error { return outcome.Unavailable(err) }

// Denied marks a check's error to say that the API refuses to answer, as with a 403 or an object that
// has no dry run. Unlike [Unavailable], it is not retried and does not count as an outage. The user
// gets one warning for each check, or in strict mode an error. Denied returns nil for nil.
func Denied(err error) error { return outcome.Deny(err) }

// Postpone returns an error with which a check says that it cannot decide yet. The plan shows nothing,
// and the check runs again at apply. The reason goes into the file that TF_PREFLIGHT_REPORT names.
func Postpone(reason string) error { return outcome.Postpone(words.Outside(reason)) }

// RetryAfter is [Unavailable] for an API that has said when to ask again, as in a Retry-After header.
// Preflight waits for the pause, unless that takes the run past the 20 s that an outage may add to it.
// An error type of your own has the same effect if it has the method RetryAfter() time.Duration.
func RetryAfter(err error, pause time.Duration) error { return outcome.RetryAfter(err, pause) }
