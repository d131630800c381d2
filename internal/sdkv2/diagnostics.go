package sdkv2

import (
	"context"
	"errors"
	"log"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
)

// diffError returns the error that CustomizeDiff should return. Without a host, that error holds the text
// of the checks' errors, and warnings go to the log.
func diffError(ctx context.Context, current *call.Call) error {
	if current.Served() {
		if current.HasFinalError() {
			return call.ErrCollected
		}
		return nil
	}
	var errs []error
	for _, d := range toSDK(current.Diagnostics(ctx)...) {
		text := strings.TrimSpace(d.Summary + "\n" + d.Detail)
		if d.Severity == diag.Error {
			errs = append(errs, d.AttributePath.NewError(errors.New(text)))
		} else {
			log.Printf("[WARN] %s", strings.ReplaceAll(text, "\n", " "))
		}
	}
	return outcome.Join(errs...)
}

func toSDK(diags ...report.Diagnostic) (out diag.Diagnostics) {
	for _, d := range diags {
		converted := diag.Diagnostic{Severity: diag.Warning, Summary: d.Summary, Detail: d.Detail}
		if d.Error {
			converted.Severity = diag.Error
		}
		for _, step := range d.Path {
			if step.Name != "" {
				converted.AttributePath = converted.AttributePath.GetAttr(step.Name)
			} else {
				converted.AttributePath = converted.AttributePath.IndexInt(step.Index)
			}
		}
		out = append(out, converted)
	}
	return out
}
