package report

import (
	"cmp"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// Severity is how a finding is shown.
type Severity uint8

// The severities. All but Error are shown as warnings.
const (
	Warning Severity = iota
	Error
	// Softened would be an error, but an object which has been destroyed must be created again.
	Softened
	// Demoted would be an error, but the settings list its check or its code as a warning.
	Demoted
	// Audited would be an error outside an audit.
	Audited
)

// Verdict is a finding and its severity, which is decided once.
type Verdict struct {
	outcome.Finding
	Severity Severity
	// Total is that of the check's quota, for the report file.
	Total *reportfile.Quota
	// Doubted is the objection that a doubt has made this warning of, or nil.
	Doubted *outcome.Finding
}

// Rejects reports whether the verdict is an error, or would be outside an audit.
func (v Verdict) Rejects() bool { return v.Severity == Error || v.Severity == Audited }

// OncePerCause reports whether the verdict warns that a check has got no answer. A run shows one such
// warning for each check and cause.
func (v Verdict) OncePerCause() bool {
	return v.Severity != Error && v.Check != "" && (v.Code == outcome.NoAnswer || v.Code == outcome.Denied)
}

// Outcome returns how the check has ended.
func (v Verdict) Outcome() reportfile.Outcome {
	switch {
	case v.Kind == outcome.Passed:
		return reportfile.Passed
	case v.Kind == outcome.Pending && v.Code.Postpones():
		return reportfile.Postponed
	case v.Kind == outcome.Pending:
		return reportfile.Skipped
	case v.Rejects() && v.Kind != outcome.Unanswered:
		return reportfile.Rejected
	case v.Kind == outcome.Unanswered || v.Kind == outcome.Bug:
		return reportfile.Unanswered
	}
	return reportfile.Warned
}

// Policy is all that a severity depends on, but for the finding.
type Policy struct {
	Mode settings.Mode
	Type string
	// Warn lists the checks, values and codes whose errors are warnings.
	Warn settings.Skips
	// Softens means that a destroyed object waits for its successor, which an error could keep from
	// being created, and that the request can destroy nothing.
	Softens bool
}

// Decide gives a finding its severity.
func (p Policy) Decide(f outcome.Finding) Verdict {
	return Verdict{Finding: f, Severity: p.severity(f)}
}

// severity returns that of the first case that applies.
func (p Policy) severity(f outcome.Finding) Severity {
	needsAnswer := p.Mode == settings.Strict || f.AtStake != ""
	wrong := f.Kind == outcome.Rejected || f.Kind == outcome.Bug || f.Kind == outcome.Unanswered && needsAnswer
	if f.Kind != outcome.Rejected { // a missing verdict weighs as much as an objection
		f.Code = cmp.Or(f.AtStake, f.Code)
	}
	mayOverwrite := f.Code == outcome.Taken || f.Code == outcome.Duplicate
	switch {
	case !wrong || p.Mode == settings.Warn:
		return Warning
	case p.Softens && !mayOverwrite:
		return Softened
	case p.demotes(f):
		return Demoted
	case p.Mode == settings.Audit:
		return Audited
	}
	return Error
}

func (p Policy) demotes(f outcome.Finding) bool {
	text, isValue := f.Value()
	return slices.Contains(p.Warn, string(f.Code)) || p.Warn.Covers(p.Type, f.Check) || isValue && p.Warn.Excuses(p.Type, f.Check, text)
}
