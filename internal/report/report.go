// Package report turns findings into diagnostics: it decides their severity,
// words them, points them at a line, and keeps secrets out of them.
package report

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// maxFindings is the most findings that are shown for one resource.
const maxFindings = 200

// Report describes the run whose findings are reported.
type Report struct {
	// Type is the resource's type; empty if it is not known.
	Type string
	Mode settings.Mode
	// MustProceed means that an error could strand a destroyed object.
	MustProceed bool
	// Secrets are those that the resource's checks could see.
	Secrets secret.Set
	// Quoted returns the secrets of other resources that may occur in a text, as
	// in the error of a shared request.
	Quoted func(text string) secret.Set
}

// Diagnostics returns one diagnostic for each finding, in the same order.
func (r Report) Diagnostics(findings []outcome.Finding) diag.Diagnostics {
	findings = slices.DeleteFunc(findings, func(f outcome.Finding) bool { return f.Kind == outcome.Pending })
	if len(findings) == 0 {
		return nil
	}
	findings = distinct(findings)
	findings, omitted := r.limit(findings)
	own := r.Secrets.Redactor()
	var diags diag.Diagnostics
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
		if redact(f.Message, public) != f.Message || f.At.HoldsSecret() {
			f.Near = nil // a near name would give most of the secret away
		}
		d := diag.Diagnostic{Severity: r.severity(f.Kind), AttributePath: pointer(f.At)}
		d.Summary, d.Detail = r.words(f, d.Severity, func(text string, most int) string { return clean(redact(text, public), most) })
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
		k := key{f.Kind, f.At.FlatKey(), f.Check, f.Message, f.Detail}
		again := seen[k]
		seen[k] = true
		return again
	})
}

func (r Report) severity(kind outcome.Kind) diag.Severity {
	blocks := kind == outcome.Rejected || kind == outcome.Bug || kind == outcome.Unanswered && r.Mode == settings.Strict
	if blocks && r.Mode != settings.Warn && !r.MustProceed {
		return diag.Error
	}
	return diag.Warning
}

// limit keeps the first maxFindings findings, preferring errors.
func (r Report) limit(findings []outcome.Finding) (kept []outcome.Finding, omitted int) {
	if len(findings) <= maxFindings {
		return findings, 0
	}
	room := map[diag.Severity]int{}
	for _, f := range findings {
		if r.severity(f.Kind) == diag.Error && room[diag.Error] < maxFindings {
			room[diag.Error]++
		}
	}
	room[diag.Warning] = maxFindings - room[diag.Error]
	for _, f := range findings {
		if severity := r.severity(f.Kind); room[severity] > 0 {
			room[severity]--
			kept = append(kept, f)
		}
	}
	return kept, len(findings) - len(kept)
}
