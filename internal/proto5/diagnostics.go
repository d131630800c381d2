package proto5

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
)

func appendTo(to []*tfprotov5.Diagnostic, diags []report.Diagnostic) []*tfprotov5.Diagnostic {
	for _, d := range diags {
		converted := &tfprotov5.Diagnostic{Severity: tfprotov5.DiagnosticSeverityWarning, Summary: d.Summary, Detail: d.Detail}
		if d.Error {
			converted.Severity = tfprotov5.DiagnosticSeverityError
		}
		for _, step := range d.Path {
			if step.Name != "" {
				converted.Attribute = converted.Attribute.WithAttributeName(step.Name)
			} else {
				converted.Attribute = converted.Attribute.WithElementKeyInt(step.Index)
			}
		}
		to = append(to, converted)
	}
	return to
}

// errorOf returns the errors among diagnostics, or nil.
func errorOf(diags []*tfprotov5.Diagnostic) error {
	var errs []error
	for _, d := range diags {
		if d != nil && d.Severity == tfprotov5.DiagnosticSeverityError {
			errs = append(errs, errors.New(strings.TrimSuffix(d.Summary+": "+d.Detail, ": ")))
		}
	}
	return errors.Join(errs...)
}

// withoutCollected removes the error that only stands for collected findings.
// An author's customdiff.All may have joined it with others, one a line.
func withoutCollected(diags []*tfprotov5.Diagnostic) []*tfprotov5.Diagnostic {
	return slices.DeleteFunc(diags, func(d *tfprotov5.Diagnostic) bool {
		if d == nil {
			return false
		}
		lines := slices.DeleteFunc(strings.Split(d.Summary, "\n"), func(line string) bool { return line == call.ErrCollected.Error() })
		d.Summary = strings.Join(lines, "\n")
		return len(lines) == 0
	})
}
