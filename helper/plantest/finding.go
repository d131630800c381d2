package plantest

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Finding is a diagnostic that Terraform would print.
type Finding struct {
	// Severity is "error" or "warning".
	Severity string
	// Path is what Terraform would point at, such as disk[0].type. It is the
	// collection itself for a part of a set or map, and empty for the whole
	// resource.
	Path    string
	Summary string
	Detail  string
	// Code is the stable code of a check's finding, such as "missing". It is empty for a diagnostic
	// that does not come from a check.
	Code string
}

// String returns the severity, path and summary.
func (f Finding) String() string {
	if f.Path == "" {
		return f.Severity + ": " + f.Summary
	}
	return f.Severity + " at " + f.Path + ": " + f.Summary
}

// Findings are what a plan reported, in order.
type Findings []Finding

func newFinding(d *tfprotov6.Diagnostic) Finding {
	f := Finding{Severity: severityWarning, Path: formatPath(d.Attribute), Summary: d.Summary, Detail: d.Detail}
	if m := codeLine.FindStringSubmatch(d.Detail); m != nil {
		f.Code = m[1]
	}
	if isError(d) {
		f.Severity = severityError
	}
	return f
}

// codeLine matches the end of a finding's detail. In an error, the advice on how to skip the check
// follows the code.
var codeLine = regexp.MustCompile(`(?:^|\n)Code: (\w+)\.(?: To skip.*\n.*)?$`)

const (
	severityError   = "error"
	severityWarning = "warning"
)

func formatPath(path *tftypes.AttributePath) string {
	var b strings.Builder
	for _, step := range path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			fmt.Fprintf(&b, ".%s", step)
		case tftypes.ElementKeyInt:
			fmt.Fprintf(&b, "[%d]", step)
		case tftypes.ElementKeyString:
			fmt.Fprintf(&b, "[%q]", step)
		default: // The protocol cannot carry a step into a set.
			return strings.TrimPrefix(b.String(), ".")
		}
	}
	return strings.TrimPrefix(b.String(), ".")
}
