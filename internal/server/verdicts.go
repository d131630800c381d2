package server

import (
	"context"
	"errors"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
)

// This file turns a call's findings into diagnostics.

// Collect decides the severity of findings, and keeps them. It drops those about a value that the
// user has excused, and holds back open questions.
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

func (c *Call) withoutExcused(findings []outcome.Finding) []outcome.Finding {
	skips := c.skips()
	return slices.DeleteFunc(slices.Clone(findings), func(f outcome.Finding) bool {
		text, ok := f.Value()
		return ok && skips.Excuses(c.typeName, f.Check, text)
	})
}

func (c *Call) keep(verdicts ...report.Verdict) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.verdicts = append(c.verdicts, verdicts...)
}

func (c *Call) policy() report.Policy {
	s := c.session()
	replacing := c.plan != nil && c.plan.destroyed.Exists() || s.Model.ReplacementInProgress()
	return report.Policy{Mode: s.Settings.Mode, ReplacementInProgress: replacing && !c.beforeDelete}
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

// Diagnostics takes the verdicts so far, and returns them as Terraform shows them.
func (c *Call) Diagnostics() []report.Diagnostic {
	c.mu.Lock()
	verdicts := c.verdicts
	c.verdicts = nil
	c.mu.Unlock()
	return c.render(verdicts)
}

func (c *Call) render(verdicts []report.Verdict) []report.Diagnostic {
	if len(verdicts) == 0 {
		return nil
	}
	s := c.session()
	return report.Report{
		Type: c.typeName, ProviderBlock: s.Settings.ProviderBlock, Secrets: c.addSecrets(nil).With(s.secrets()), Quoted: s.Secrets.In,
		CountUnchecked: func() int { return int(s.unchecked.Add(1)) },
	}.Diagnostics(verdicts)
}
