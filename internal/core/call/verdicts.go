package call

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file turns a call's findings into diagnostics.

// Collect decides the severity of findings, and keeps them. It holds back open questions.
func (c *Call) Collect(ctx context.Context, findings []outcome.Finding) {
	for i, f := range c.withoutExcused(findings) {
		if f.Question == nil && c.hangsOnTaint(f) {
			f = c.Session().OnceTaintIsKnown(c.record(), f)
		}
		if f.Question == nil {
			v := c.decide(f, nil)
			c.note(findings[i], v.Provisional)
			c.Keep(v)
			continue
		}
		c.noteAsker(f)
		c.note(findings[i], f.Provisional)
		if c.MayWait {
			c.mu.Lock()
			c.questions = append(c.questions, f)
			c.mu.Unlock()
		} else {
			verdicts, _ := c.look(ctx, f, true)
			c.Keep(verdicts...)
		}
	}
}

// note keeps what later checks and the gate need to know of a finding.
func (c *Call) note(f outcome.Finding, provisional bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	one := []outcome.Finding{f}
	c.faulted = c.faulted.Add(one)
	if provisional {
		c.provisional = append(c.provisional, eval.ProvisionalOf(f))
	} else {
		c.lasting = c.lasting.Add(one)
	}
}

// withoutExcused gives the findings about excused values the outcome of a check that was skipped.
func (c *Call) withoutExcused(findings []outcome.Finding) []outcome.Finding {
	skips := c.Skips()
	if len(skips) == 0 {
		return findings
	}
	findings = slices.Clone(findings)
	for i, f := range findings {
		if text, ok := f.Value(); ok && f.Kind != outcome.Passed && skips.Excuses(c.Type, f.Check, text) {
			findings[i] = outcome.NotRun(outcome.Listed, words.Own("the value is listed to be skipped"))[0].InPlaceOf(f)
		}
	}
	return findings
}

// Keep adds verdicts whose severity has been decided.
func (c *Call) Keep(verdicts ...report.Verdict) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.verdicts = append(c.verdicts, verdicts...)
}

// Policy returns what decides the severity of the call's findings just now.
func (c *Call) Policy() report.Policy {
	s := c.Session()
	creates := c.Resource != nil && !c.HasPrior
	destroysNothing := creates || c.Class == settings.DataSource || c.Class == settings.Ephemeral
	return report.Policy{
		Mode: s.Settings.Mode, Type: c.Type, Warn: s.Settings.Warn.For(c.Class),
		Softens: destroysNothing && (c.Recreates || s.Model.ReplacementInProgress()),
	}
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
		final := !c.HasPrior || v.Kind == outcome.Bug || v.Kind == outcome.Rejected && !v.Combined
		return final && isError(v)
	})
}

func isError(v report.Verdict) bool { return v.Severity == report.Error }

// Diagnostics takes the verdicts so far, records their outcomes, and returns them as Terraform shows them.
func (c *Call) Diagnostics(ctx context.Context) []report.Diagnostic {
	c.mu.Lock()
	verdicts := c.verdicts
	c.verdicts = nil
	c.mu.Unlock()
	if c.Resource != nil && slices.ContainsFunc(verdicts, isError) {
		c.Session().NoteFailed()
	}
	return append(c.render(ctx, verdicts, c), c.recordOutcomes(ctx, verdicts)...)
}

// render returns the diagnostics for the call's verdicts. They go out in the response to the call carrier.
func (c *Call) render(ctx context.Context, verdicts []report.Verdict, carrier *Call) []report.Diagnostic {
	if !carrier.SecondPlan { // Terraform drops that plan's warnings, so they must silence no others
		verdicts = slices.DeleteFunc(slices.Clone(verdicts), c.repeatsCause)
	}
	shown, omitted := report.Shown(verdicts)
	if len(shown) == 0 {
		return nil
	}
	for i, v := range shown {
		shown[i].Suggestion = eval.Suggest(ctx, v.Finding)
	}
	return c.Report().Diagnostics(shown, omitted)
}

// Report returns what words the call's findings.
func (c *Call) Report() report.Report {
	s := c.Session()
	inFiles := c.secretsInFiles()
	return report.Report{
		SecretInSource: slices.Contains(slices.Collect(maps.Values(inFiles)), tfconfig.Marked),
		Type:           c.Type, HelpURL: s.Settings.HelpURL, Prior: c.prior.Load(),
		Secrets: inFiles.With(c.AddSecrets(nil)).With(s.BlockSecrets()), Quoted: s.Secrets.In,
		CountUnchecked:    func() int { return int(s.unchecked.Add(1)) },
		MayPrecedeDestroy: c.MayPrecedeDestroy && s.ServesTerraform && !s.leavesAllToGate(),
	}
}

// Rejects reports whether a finding is an error, or is an open question that may end in one. An audit
// counts as if it blocked.
func (c *Call) Rejects(f outcome.Finding) bool {
	if f.Question != nil && f.Kind == outcome.Pending {
		f.Kind = outcome.Rejected
	}
	return c.decide(c.withoutExcused([]outcome.Finding{f})[0], f.Question).Rejects()
}

// DropErrors is for the first plan of a replacement. The second plan checks every value as it will be
// sent, and reports the errors.
func (c *Call) DropErrors() {
	c.questions = slices.DeleteFunc(c.questions, c.Rejects)
	c.verdicts = slices.DeleteFunc(c.verdicts, func(v report.Verdict) bool { return v.Rejects() || v.Code == outcome.Unchanged })
	c.noteReplacement()
}

// DropWarningQuestions is for the second plan of a replacement, whose first plan has asked them.
func (c *Call) DropWarningQuestions() {
	c.questions = slices.DeleteFunc(c.questions, func(f outcome.Finding) bool { return !c.Rejects(f) })
}
