// Package report turns findings into diagnostics: it decides their severity,
// words them, points them at a line, and keeps secrets out of them.
package report

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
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

// Report describes the resource whose findings are reported.
type Report struct {
	// Type is the resource's type as a skip entry gives it; empty if it is not known.
	Type string
	// HelpURL is the author's page about the codes, if any.
	HelpURL string
	// MayPrecedeDestroy means that the findings may be from the normal plan which Terraform makes before a
	// destroy. No request shows whether they are.
	MayPrecedeDestroy bool
	// Secrets are those that the resource's checks could see.
	Secrets secret.Set
	// SecretInSource means that the block may spell a secret out on any of its lines.
	SecretInSource bool
	// Prior is the prior state, if a rule could read it.
	Prior *value.Value
	// Quoted returns the secrets of any resource that may occur in a text.
	Quoted func(text string) secret.Set
	// CountUnchecked returns how many values of the run have got no answer, with this one.
	CountUnchecked func() int
}

// Shown returns the verdicts that get a diagnostic, and how many more are left out.
func Shown(verdicts []Verdict) (shown []Verdict, omitted int) {
	verdicts = slices.DeleteFunc(slices.Clone(verdicts), func(v Verdict) bool { return v.Kind == outcome.Passed || v.Kind == outcome.Pending })
	return limit(distinct(verdicts))
}

// Diagnostics words what Shown returns, in the same order.
func (r Report) Diagnostics(verdicts []Verdict, omitted int) []Diagnostic {
	filterOf := r.filters()
	var diags []Diagnostic
	for _, v := range verdicts {
		f := filterOf(v)
		if v.Suggestion != "" && (f.hidesSecretIn(said(v)) || r.HasSecretIn(v.At)) {
			v.Suggestion = "" // a near name would give most of the secret away
		}
		d := Diagnostic{Error: v.Severity == Error, Path: pointer(v.At)}
		if r.SecretInSource {
			d.Path = nil
		}
		d.Summary, d.Detail = r.words(v, f)
		diags = append(diags, d)
	}
	if omitted > 0 {
		diags = append(diags, tooManyFindings(omitted))
	}
	return diags
}

// HasSecretIn reports whether some part of v is a secret.
func (r Report) HasSecretIn(v *value.Value) bool {
	for part := range v.All() {
		if r.Secrets[part.Key] != "" && part.Parent != nil && part.Parent.Shape.Type == value.Map {
			return true
		}
	}
	return v.HoldsSecret() || slices.ContainsFunc(slices.Collect(v.Texts()), func(text string) bool { return r.Secrets[text] != "" })
}

// distinct folds equal verdicts, as of a check that two chains have run.
func distinct(verdicts []Verdict) []Verdict {
	type key struct {
		kind               outcome.Kind
		place, check, text string
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(verdicts, func(v Verdict) bool {
		k := key{v.Kind, v.At.FlatKey(), v.Check, words.Join("\n", said(v), v.Detail).String()}
		again := seen[k]
		seen[k] = true
		return again
	})
}

// limit keeps the first maxFindings verdicts, preferring errors.
func limit(verdicts []Verdict) (kept []Verdict, omitted int) {
	roomForErrors := 0
	for _, v := range verdicts {
		if v.Severity == Error && roomForErrors < maxFindings {
			roomForErrors++
		}
	}
	roomForWarnings := maxFindings - roomForErrors
	for _, v := range verdicts {
		room := &roomForWarnings
		if v.Severity == Error {
			room = &roomForErrors
		}
		if *room > 0 {
			*room--
			kept = append(kept, v)
		}
	}
	return kept, len(verdicts) - len(kept)
}

// HasError reports whether any of the diagnostics is an error.
func HasError(diags []Diagnostic) bool {
	return slices.ContainsFunc(diags, func(d Diagnostic) bool { return d.Error })
}
