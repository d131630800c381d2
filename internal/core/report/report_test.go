package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

func TestWhatBlocks(t *testing.T) {
	for name, tc := range map[string]struct {
		policy Policy
		want   []outcome.Kind
	}{
		"on":        {Policy{Mode: settings.On}, []outcome.Kind{outcome.Rejected, outcome.Bug}},
		"strict":    {Policy{Mode: settings.Strict}, []outcome.Kind{outcome.Unanswered, outcome.Rejected, outcome.Bug}},
		"warn":      {Policy{Mode: settings.Warn}, nil},
		"replacing": {Policy{Mode: settings.Strict, Softens: true}, nil},
	} {
		for _, kind := range []outcome.Kind{outcome.Pending, outcome.Warned, outcome.Unsure, outcome.Unanswered, outcome.Rejected, outcome.Bug} {
			if got := tc.policy.Decide(outcome.Finding{Kind: kind}).Severity == Error; got != slices.Contains(tc.want, kind) {
				t.Errorf("%s: %v is an error: %v", name, kind, got)
			}
		}
	}
}

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"größe\r\n\tok":         "größe\n\tok",
		"\x1b[31mred":           `\x1b[31mred`,
		"a\u202eb":              `a\u202eb`,
		strings.Repeat("é", 20): "éééééé... (24 bytes left out) ...éé",
	} {
		if got := clean(text, 17); got != want {
			t.Errorf("clean(%q) = %q, want %q", text, got, want)
		}
	}
}
