// Package panics runs code of the provider's author, and turns a panic into a finding.
package panics

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// Exited is the finding for an author's function that calls runtime.Goexit.
var Exited = outcome.One(outcome.Bug, "the check ended its goroutine")

// Catch runs fn, and reports a panic as a bug in the provider.
func Catch(ctx context.Context, fn func() []outcome.Finding) (findings []outcome.Finding) {
	defer func() {
		if p := recover(); p != nil {
			findings = outcome.One(outcome.Bug, "the check panicked: %s", fmt.Sprint(p))
			// Log only the stack, since the panic's value may quote a secret.
			tflog.Error(ctx, "Preflight check panicked", map[string]any{"stack": string(debug.Stack())})
		}
	}()
	return fn()
}

// Isolate is Catch on a goroutine of its own, so that runtime.Goexit cannot end
// the caller's. It returns a function that waits for the findings.
func Isolate(ctx context.Context, fn func() []outcome.Finding) (wait func() []outcome.Finding) {
	result := make(chan []outcome.Finding, 1)
	go func() {
		findings := Exited
		defer func() { result <- findings }()
		findings = Catch(ctx, fn)
	}()
	return func() []outcome.Finding {
		select {
		case findings := <-result:
			return findings
		case <-ctx.Done():
			return outcome.Of(outcome.ErrInterrupted)
		}
	}
}
