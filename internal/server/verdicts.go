package server

import (
	"context"
	"errors"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file turns a call's findings into diagnostics.

// Collect decides the severity of findings, and keeps them. It holds back open questions.
func (c *Call) Collect(ctx context.Context, findings []outcome.Finding) {
	c.mu.Lock()
	c.faulted = c.faulted.Add(findings)
	c.mu.Unlock()
	for _, f := range c.withoutExcused(findings) {
		switch {
		case f.Question == nil:
			c.keep(c.policy().Decide(f))
		case c.mayWait:
			c.mu.Lock()
			c.questions = append(c.questions, f)
			c.mu.Unlock()
		default:
			verdicts, _ := c.look(ctx, f, true)
			c.keep(verdicts...)
		}
	}
}

// withoutExcused gives the findings about excused values the outcome of a check that was skipped.
func (c *Call) withoutExcused(findings []outcome.Finding) []outcome.Finding {
	skips := c.skips()
	if len(skips) == 0 {
		return findings
	}
	findings = slices.Clone(findings)
	for i, f := range findings {
		if text, ok := f.Value(); ok && f.Kind != outcome.Passed && skips.Excuses(c.typeName, f.Check, text) {
			findings[i] = outcome.NotRun(outcome.Listed, words.Own("the value is listed to be skipped"))[0].InPlaceOf(f)
		}
	}
	return findings
}

func (c *Call) keep(verdicts ...report.Verdict) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.verdicts = append(c.verdicts, verdicts...)
}

func (c *Call) policy() report.Policy {
	s := c.session()
	replacing := c.plan != nil && c.plan.destroyed.Exists() || s.Model.ReplacementInProgress()
	return report.Policy{Mode: s.Settings.Mode, Type: c.typeName, Warn: s.Settings.Warn.For(c.class), ReplacementInProgress: replacing && !c.beforeDelete}
}

// ErrCollected fails a CustomizeDiff whose findings the Call holds.
var ErrCollected = errors.New("preflight checks failed")

// HasFinalError reports whether a finding fails the plan even if that is the first of a
// replacement. Under ignore_changes such a plan combines new values with prior ones
// that the new object will not get.
func (c *Call) HasFinalError() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.verdicts, func(v report.Verdict) bool {
		final := c.plan == nil || c.plan.Prior.isNull() || v.Kind == outcome.Bug || v.Kind == outcome.Rejected && !v.Combined
		return final && isError(v)
	})
}

func isError(v report.Verdict) bool { return v.Severity == report.Error }

func hasError(diags []report.Diagnostic) bool {
	return slices.ContainsFunc(diags, func(d report.Diagnostic) bool { return d.Error })
}

// Diagnostics takes the verdicts so far, records their outcomes, and returns them as Terraform shows them.
func (c *Call) Diagnostics(ctx context.Context) []report.Diagnostic {
	c.mu.Lock()
	verdicts := c.verdicts
	c.verdicts = nil
	c.mu.Unlock()
	return append(c.render(verdicts), c.recordOutcomes(ctx, verdicts)...)
}

func (c *Call) render(verdicts []report.Verdict) []report.Diagnostic {
	shown := slices.DeleteFunc(slices.Clone(verdicts), func(v report.Verdict) bool {
		return v.Kind == outcome.Passed || v.Kind == outcome.Pending || c.deniedBefore(v)
	})
	if len(shown) == 0 {
		return nil
	}
	return c.report().Diagnostics(shown)
}

// deniedBefore reports whether the verdict is a denial, and its check has had a warning of one.
func (c *Call) deniedBefore(v report.Verdict) bool {
	if v.Code != outcome.Denied || isError(v) || c.plan != nil && c.plan.second { // Terraform drops that plan's warnings
		return false
	}
	_, before := c.session().denied.LoadOrStore(c.typeName+"."+v.Check, true)
	return before
}

func (c *Call) report() report.Report {
	s := c.session()
	return report.Report{
		Type: c.typeName, HelpURL: s.Settings.HelpURL, Prior: c.prior.Load(),
		Secrets: c.addSecrets(nil).With(s.secrets()), Quoted: s.Secrets.In,
		CountUnchecked: func() int { return int(s.unchecked.Add(1)) },
	}
}
