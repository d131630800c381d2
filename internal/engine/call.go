package engine

import (
	"context"
	"errors"
	"log"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/run"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
)

// Call is one protocol request. The wrapped server passes it in the context, to
// lend the checks its session and to collect their diagnostics: CustomizeDiff
// itself can return only one error, and no warning.
type Call struct {
	Session *run.Session
	Type    string
	// Idle says why no check may run, if so.
	Idle string
	// Secrets, if set, returns those of the provider block.
	Secrets func() secret.Set
	// Replacing means that this is the second plan of a replacement.
	Replacing bool
	// Config decodes a data source's configuration, which the SDK does not pass
	// on when all that is set are empty strings.
	Config func() cty.Value

	served bool

	mu        sync.Mutex
	diags     diag.Diagnostics
	unchanged []func(context.Context) diag.Diagnostics
}

type callKey struct{}

// Attach returns a context in which checks report to c.
func (c *Call) Attach(ctx context.Context) context.Context {
	c.served = true
	return context.WithValue(ctx, callKey{}, c)
}

// callOf returns the call in ctx, or else one that stands alone.
func callOf(ctx context.Context, home *Home, typeName string, meta any) (*Call, error) {
	if c, ok := ctx.Value(callKey{}).(*Call); ok {
		return c, nil
	}
	return home.call(typeName, meta)
}

// Active reports whether checks run at all, and logs why not.
func (c *Call) Active(ctx context.Context) bool {
	reason := c.Idle
	if c.Session.Settings.Mode == settings.Off {
		reason = "checks are off"
	}
	if reason != "" {
		tflog.Debug(ctx, "Preflight checks skipped", map[string]any{"preflight_reason": reason})
	}
	return reason == ""
}

// Diagnostics returns what the checks have reported.
func (c *Call) Diagnostics() diag.Diagnostics {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.diags
}

// WarnOfUnchanged checks the values that an update leaves out, once the plan
// turns out to be a replacement. Terraform will plan it again from scratch, but
// drops that plan's warnings. Errors are left to it, as ignore_changes may give
// it other values.
func (c *Call) WarnOfUnchanged(ctx context.Context) {
	for _, check := range c.unchanged {
		warnings, _ := split(check(ctx))
		c.collect(warnings)
	}
}

// DropErrors leaves them to the second plan of a replacement.
func (c *Call) DropErrors() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.diags, _ = split(c.diags)
}

func (c *Call) collect(diags diag.Diagnostics) {
	c.mu.Lock()
	defer c.mu.Unlock()
	earlier := c.diags // a chain that the author placed by hand may have said the same
	for _, d := range diags {
		if !slices.ContainsFunc(earlier, func(e diag.Diagnostic) bool { return e.Summary == d.Summary && e.Detail == d.Detail }) {
			c.diags = append(c.diags, d)
		}
	}
}

func split(diags diag.Diagnostics) (warnings, errs diag.Diagnostics) {
	for _, d := range diags {
		if d.Severity == diag.Error {
			errs = append(errs, d)
		} else {
			warnings = append(warnings, d)
		}
	}
	return warnings, errs
}

// ErrCollected fails a CustomizeDiff whose errors the Call holds.
var ErrCollected = errors.New("preflight checks failed")

// deliver reports diags from inside CustomizeDiff, and returns its error.
func (c *Call) deliver(diags diag.Diagnostics) error {
	if !c.served {
		return asError(diags)
	}
	c.collect(diags)
	if diags.HasError() {
		return ErrCollected
	}
	return nil
}

// asError logs the warnings among diags, and returns the errors.
func asError(diags diag.Diagnostics) error {
	warnings, failures := split(diags)
	for _, d := range warnings {
		log.Printf("[WARN] %s", strings.ReplaceAll(text(d), "\n", " "))
	}
	var errs []error
	for _, d := range failures {
		errs = append(errs, d.AttributePath.NewError(errors.New(text(d))))
	}
	return outcome.Join(errs...)
}

func text(d diag.Diagnostic) string { return strings.TrimSpace(d.Summary + "\n" + d.Detail) }
