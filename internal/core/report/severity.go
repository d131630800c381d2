package report

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// Severity is how a finding is shown.
type Severity uint8

// The severities.
const (
	Warning Severity = iota
	Error
	// Softened is a warning in the place of an error, so that an object which has been destroyed
	// is still created again.
	Softened
)

// Verdict is a finding and its severity, which is decided once.
type Verdict struct {
	outcome.Finding
	Severity Severity
}

// Policy is all that a severity depends on, but for the finding.
type Policy struct {
	Mode                  settings.Mode
	ReplacementInProgress bool
}

// Decide gives a finding its severity.
func (p Policy) Decide(f outcome.Finding) Verdict {
	wrong := f.Kind == outcome.Rejected || f.Kind == outcome.Bug || f.Kind == outcome.Unanswered && p.Mode == settings.Strict
	switch {
	case !wrong || p.Mode == settings.Warn:
		return Verdict{f, Warning}
	case p.ReplacementInProgress:
		return Verdict{f, Softened}
	}
	return Verdict{f, Error}
}
