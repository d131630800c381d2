package plantest

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Match describes one expected finding.
type Match struct{ severity, path, text, code string }

// Error matches an error whose summary or detail contains text. path is either the finding's Path, or
// the exact place that its detail gives, such as tags["team"]. A finding about a sensitive value has no
// Path. To match it, give the name of its attribute, or "".
func Error(path, text string) Match { return Match{severity: severityError, path: path, text: text} }

// Warning is [Error] for a warning.
func Warning(path, text string) Match {
	return Match{severity: severityWarning, path: path, text: text}
}

// WithCode returns a match that also wants the finding's [Finding.Code].
func (m Match) WithCode(code string) Match {
	m.code = code
	return m
}

func (m Match) matches(f Finding) bool {
	place, _, _ := strings.Cut(f.Detail, "\n")
	inside := place == "Attribute: "+m.path
	return m.severity == f.Severity && (m.path == f.Path || inside) && (m.code == "" || m.code == f.Code) &&
		(strings.Contains(f.Summary, m.text) || strings.Contains(f.Detail, m.text))
}

// Expect fails the test, with a diff, unless each finding has its own match and no match is left over.
// The order does not matter. With no matches, Expect wants a plan with no errors and no warnings.
func (fs Findings) Expect(t testing.TB, matches ...Match) {
	t.Helper()
	pairs := pair(fs, matches)

	// A finding that has a match goes on both sides, so the diff shows only what is wrong.
	var want Findings
	paired := make([]bool, len(matches))
	for i, f := range fs {
		if m, ok := pairs[i]; ok {
			want, paired[m] = append(want, f), true
		}
	}
	for i, m := range matches {
		if !paired[i] {
			want = append(want, Finding{Severity: m.severity, Path: m.path, Summary: m.text, Code: m.code})
		}
	}
	if len(pairs) != len(fs) || len(pairs) != len(matches) {
		t.Errorf("findings (-want +got):\n%s", cmp.Diff(rows(want), rows(fs)))
	}
}

// row is a Finding without the String method, which would make go-cmp leave out the detail.
type row Finding

func rows(fs Findings) []row {
	out := make([]row, len(fs))
	for i, f := range fs {
		out[i] = row(f)
	}
	return out
}

// pair gives as many findings as possible a match of their own, by index. If a match fits several
// findings, it leaves free the one that another match needs.
func pair(fs Findings, matches []Match) map[int]int {
	pairs := map[int]int{}
	var place func(m int, tried []bool) bool
	place = func(m int, tried []bool) bool {
		for i, f := range fs {
			if tried[i] || !matches[m].matches(f) {
				continue
			}
			tried[i] = true
			if holder, taken := pairs[i]; !taken || place(holder, tried) {
				pairs[i] = m
				return true
			}
		}
		return false
	}
	for m := range matches {
		place(m, make([]bool, len(fs)))
	}
	return pairs
}
