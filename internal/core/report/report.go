// Package report turns findings into diagnostics: it decides their severity,
// words them, points them at a line, and keeps secrets out of them.
package report

import (
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// maxFindings is the most findings that are shown for one resource.
const maxFindings = 200

// Diagnostic is what Terraform shows, in neither protocol's type.
type Diagnostic struct {
	Error           bool // or else a warning
	Summary, Detail string
	Path            []Step
}

// Step leads to an attribute or block, or if Name is empty to an element.
type Step struct {
	Name  string
	Index int
}

// Report describes the run whose findings are reported.
type Report struct {
	// Type is the resource's type; empty if it is not known.
	Type string
	Mode settings.Mode
	// ProviderBlock means that the provider block takes a list of checks to skip.
	ProviderBlock bool
	// ReplacementInProgress turns errors into warnings, so that an object which has
	// been destroyed is still created again.
	ReplacementInProgress bool
	// Secrets are those that the resource's checks could see.
	Secrets secret.Set
	// Quoted returns the secrets of other resources that may occur in a text, as
	// in the error of a shared request.
	Quoted func(text string) secret.Set
}

// Diagnostics returns one diagnostic for each finding, in the same order.
func (r Report) Diagnostics(findings []outcome.Finding) []Diagnostic {
	findings = slices.DeleteFunc(slices.Clone(findings), func(f outcome.Finding) bool { return f.Kind == outcome.Pending })
	if len(findings) == 0 {
		return nil
	}
	findings = distinct(findings)
	findings, omitted := r.limit(findings)
	own := r.Secrets.Redactor()
	var diags []Diagnostic
	for _, f := range findings {
		redact := own
		if f.Kind != outcome.Rejected && f.Kind != outcome.Warned {
			if others := r.Quoted(f.Message + "\n" + f.Detail); len(others) > 0 {
				redact = others.With(r.Secrets).Redactor()
			}
		}
		public := ""
		if f.At.Shape.Kind == value.String && !f.At.Shape.Secret {
			public = f.At.Text()
		}
		if text := f.Message + strings.Join(f.Alternatives, "\n"); redact(text, public) != text || f.At.HoldsSecret() {
			f.Near = nil // a near name would give most of the secret away
		}
		d := Diagnostic{Error: r.Blocks(f.Kind), Path: pointer(f.At)}
		d.Summary, d.Detail = r.words(f, func(text string, most int) string { return clean(redact(text, public), most) })
		diags = append(diags, d)
	}
	if omitted > 0 {
		diags = append(diags, tooManyFindings(omitted))
	}
	return diags
}

// distinct folds equal findings, as of a check that two chains have run.
func distinct(findings []outcome.Finding) []outcome.Finding {
	type key struct {
		kind                          outcome.Kind
		place, check, message, detail string
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(findings, func(f outcome.Finding) bool {
		k := key{f.Kind, f.At.FlatKey(), f.Check, f.Message, f.Detail + strings.Join(f.Alternatives, "\n")}
		again := seen[k]
		seen[k] = true
		return again
	})
}

// Blocks reports whether a finding of the kind is an error.
func (r Report) Blocks(kind outcome.Kind) bool {
	wrong := kind == outcome.Rejected || kind == outcome.Bug || kind == outcome.Unanswered && r.Mode == settings.Strict
	return wrong && r.Mode != settings.Warn && !r.ReplacementInProgress
}

// limit keeps the first maxFindings findings, preferring errors.
func (r Report) limit(findings []outcome.Finding) (kept []outcome.Finding, omitted int) {
	room := map[bool]int{} // by whether they block
	for _, f := range findings {
		if r.Blocks(f.Kind) && room[true] < maxFindings {
			room[true]++
		}
	}
	room[false] = maxFindings - room[true]
	for _, f := range findings {
		if blocks := r.Blocks(f.Kind); room[blocks] > 0 {
			room[blocks]--
			kept = append(kept, f)
		}
	}
	return kept, len(findings) - len(kept)
}
