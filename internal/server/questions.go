package server

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/waiting"
)

// answer is the verdict on an open question, and the call that asked it.
type answer struct {
	asker   *Call
	verdict report.Verdict
	key     any // of the question
}

// answerQuestions deals with the call's open questions. If it becomes the one request that waits, it
// keeps the verdicts on its own, and returns the diagnostics for those of other resources. If not, it
// returns its warnings of what is still open.
func (c *Call) answerQuestions(ctx context.Context) (diags []report.Diagnostic) {
	s := c.session()
	var open []waiting.Question[answer]
	var warnings []report.Verdict
	for _, f := range c.questions {
		// Waiting spares users an error, so it has no point once one is certain, or none is possible.
		if !s.ServesTerraform || s.waitedInVain.Load() || c.policy().ReplacementInProgress {
			verdicts, _ := c.look(ctx, f, true)
			c.keep(verdicts...)
			continue
		}
		open = append(open, c.question(f))
		if f.Question.Warning != nil {
			warnings = append(warnings, c.policy().Decide(f.Question.Warning.InPlaceOf(f)))
		}
	}
	c.questions = nil
	if len(open) == 0 {
		return nil
	}
	if mustWait := s.questions.Add(open...); !mustWait {
		return c.render(warnings) // they are no outcomes: the waiter records those
	}

	ctx, done := s.Interruptible(ctx)
	defer done()
	c.setWaiting(true)
	answers := s.questions.Wait(ctx, &c.host.activity, func() { c.setWaiting(false) })
	c.setWaiting(false)
	type statement struct {
		key      any
		code     outcome.Code
		severity report.Severity
	}
	said := map[statement]bool{}
	for _, a := range answers {
		if isError(a.verdict) {
			s.waitedInVain.Store(true)
		}
		says := statement{a.key, a.verdict.Code, a.verdict.Severity}
		again := a.key != nil && said[says]
		said[says] = true
		switch {
		case again:
			diags = append(diags, a.asker.recordOutcomes(ctx, []report.Verdict{a.verdict})...)
		case a.asker == c:
			c.keep(a.verdict)
		default:
			diags = append(diags, a.asker.reportForAnother(ctx, a.verdict)...)
		}
	}
	return diags
}

func (c *Call) question(f outcome.Finding) waiting.Question[answer] {
	return func(ctx context.Context, last bool) (answers []answer, open bool) {
		verdicts, open := c.look(ctx, f, last)
		for _, v := range verdicts {
			answers = append(answers, answer{c, v, f.Question.Key})
		}
		return answers, open
	}
}

// look returns the verdicts that come of a finding's question, unless that is still open.
func (c *Call) look(ctx context.Context, f outcome.Finding, last bool) (verdicts []report.Verdict, open bool) {
	findings, open := f.Question.Look(ctx, f, last)
	if !open && len(findings) == 0 && f.At != nil {
		findings = []outcome.Finding{outcome.Finding{Kind: outcome.Passed}.InPlaceOf(f)}
	}
	for _, stands := range c.withoutExcused(findings) {
		stands.Code = stands.CodeOr(outcome.ByRule)
		verdicts = append(verdicts, c.policy().Decide(stands))
	}
	return verdicts, open
}

// wouldBlock reports whether a question ends in an error if it is not settled.
func (c *Call) wouldBlock(question outcome.Finding) bool {
	if question.Kind == outcome.Pending {
		question.Kind = outcome.Rejected
	}
	return c.policy().Decide(question).Rejects()
}

func (c *Call) record() *model.Record {
	if c.plan == nil {
		return nil
	}
	return c.plan.begin().Record
}

func (c *Call) setWaiting(waiting bool) {
	if r := c.record(); r != nil {
		c.session().Model.SetWaiting(r, waiting)
	}
}

// reportForAnother records the call's verdict, and returns it for the response to another request.
func (c *Call) reportForAnother(ctx context.Context, v report.Verdict) []report.Diagnostic {
	failure := c.recordOutcomes(ctx, []report.Verdict{v})
	v.Finding = c.session().AboutAnother(c.typeName, c.record(), v.Finding)
	diags := c.render([]report.Verdict{v})
	for i := range diags {
		diags[i].Path = nil
	}
	return append(diags, failure...)
}
