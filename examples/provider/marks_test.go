package provider_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// A mark is a comment on the line at which the CLI must report something:
//
//	image = "x" # error: does not exist ... image # warning: another finding
//
// Each piece between dots must be in the summary or the detail. Where the CLIs
// differ, "error within:" on a resource's first line allows any of its lines.
var mark = regexp.MustCompile(`# (error|warning)( within)?: ([^#]*)`)

// expectMarks fails unless the diagnostics are just those that config marks.
func expectMarks(t *testing.T, config string, result tfcli.Result) {
	t.Helper()
	left, exitCode := slices.Clone(result.Diagnostics), 0
	lines := strings.Split(config, "\n")
	for i, line := range lines {
		for _, m := range mark.FindAllStringSubmatch(line, -1) {
			severity, pieces := m[1], strings.Split(strings.TrimSpace(m[3]), " ... ")
			first, last := i+1, i+1
			if m[2] != "" {
				last += slices.Index(lines[i:], "}")
			}
			if severity == "error" {
				exitCode = 1
			}
			at := slices.IndexFunc(left, func(d tfcli.Diagnostic) bool {
				missing := func(piece string) bool { return !strings.Contains(d.Summary+"\n"+d.Detail, piece) }
				return first <= d.Line && d.Line <= last && d.Severity == severity && !slices.ContainsFunc(pieces, missing)
			})
			if at < 0 {
				t.Errorf("missing at line %d: %s: %s", first, severity, m[3])
				continue
			}
			left = slices.Delete(left, at, at+1)
		}
	}
	for _, d := range left {
		t.Errorf("unexpected: %s", d)
	}
	if result.ExitCode != exitCode {
		t.Errorf("want exit code %d, got %s", exitCode, result)
	}
}
