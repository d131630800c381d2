package call

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/waiting"
)

// answer is the verdict on an open question, and the call that asked it.
type answer struct {
	asker   *Call
	verdict report.Verdict
	topic   string // of the question
}

// AnswerQuestions deals with the call's open questions. If it becomes the one request that waits, it
// keeps the verdicts on its own, and returns the diagnostics for those of other resources. If not, it
// returns its warnings of what is still open.
func (c *Call) AnswerQuestions(ctx context.Context) []report.Diagnostic {
	s, questions := c.Session(), c.questions
	c.questions = nil
	if s.leavesAllToGate() {
		return nil
	}
	var open []waiting.Look[answer]
	var warnings []report.Verdict
	for _, f := range questions {
		if !c.worthWaitingFor(f) {
			verdicts, _ := c.look(ctx, f, true)
			c.Keep(verdicts...)
			continue
		}
		open = append(open, c.question(f))
		if warning, ok := eval.Meanwhile(f); ok {
			warnings = append(warnings, c.Policy().Decide(warning))
		}
	}
	if len(open) == 0 {
		return nil
	}
	if mustWait := s.questions.Add(open...); !mustWait {
		return c.render(ctx, warnings, c) // they are no outcomes: the waiter records those
	}
	return c.reportAnswers(ctx, c.wait(ctx))
}

// worthWaitingFor reports whether a question is left open. Waiting spares users an error, so it has no
// point once one is certain. A run that has waited in vain waits once more, and only to avoid an error.
func (c *Call) worthWaitingFor(f outcome.Finding) bool {
	s := c.Session()
	if !s.ServesTerraform || s.waitedForError.Load() {
		return false
	}
	vain := s.vainWaits.Load()
	return vain == 0 || vain == 1 && c.Rejects(f)
}

// wait returns the answers to all the run's open questions, or none if the apply begins meanwhile.
func (c *Call) wait(ctx context.Context) []answer {
	s := c.Session()
	ctx, done := s.Interruptible(ctx)
	defer done()
	defer context.AfterFunc(s.planning, done)()
	inVain := false
	c.setWaiting(true)
	answers := s.questions.Wait(ctx, s.Activity, func() {
		inVain = true
		c.setWaiting(false)
	})
	c.setWaiting(false)
	if inVain {
		s.vainWaits.Add(1)
	}
	if s.leavesAllToGate() {
		return nil
	}
	return answers
}

func (c *Call) reportAnswers(ctx context.Context, answers []answer) (diags []report.Diagnostic) {
	type statement struct {
		topic    string
		code     outcome.Code
		severity report.Severity
	}
	said := map[statement]bool{}
	for _, a := range answers {
		if a.verdict.Rejects() {
			c.Session().waitedForError.Store(true)
		}
		says := statement{a.topic, a.verdict.Code, a.verdict.Severity}
		again := a.topic != "" && said[says]
		said[says] = true
		switch {
		case again:
			diags = append(diags, a.asker.recordOutcomes(ctx, []report.Verdict{a.verdict})...)
		case a.asker == c:
			c.Keep(a.verdict)
		default:
			diags = append(diags, a.asker.reportForAnother(ctx, a.verdict, c)...)
		}
	}
	return diags
}

func (c *Call) question(f outcome.Finding) waiting.Look[answer] {
	return func(ctx context.Context, last bool) (answers []answer, open bool) {
		verdicts, open := c.look(ctx, f, last)
		for _, v := range verdicts {
			answers = append(answers, answer{c, v, f.Question.Topic()})
		}
		return answers, open
	}
}

// look returns the verdicts that come of a finding's question, unless that is still open.
func (c *Call) look(ctx context.Context, f outcome.Finding, last bool) (verdicts []report.Verdict, open bool) {
	findings, open := eval.Look(ctx, f, last)
	if !open && len(findings) == 0 && f.At != nil {
		findings = []outcome.Finding{outcome.Finding{Kind: outcome.Passed}.InPlaceOf(f)}
	}
	for _, stands := range c.withoutExcused(findings) {
		stands.Code = stands.CodeOr(outcome.ByRule)
		v := c.decide(stands, f.Question)
		if v.Doubted != nil && !f.Provisional && c.Resource != nil { // the asker's request may be over
			c.note(v.Finding, true)
			c.Session().forGate.put(c)
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, open
}

func (c *Call) record() *model.Record {
	if c.Resource == nil {
		return nil
	}
	return c.Resource.Record()
}

func (c *Call) setWaiting(waiting bool) {
	if r := c.record(); r != nil {
		c.Session().Model.SetWaiting(r, waiting)
	}
}

// reportForAnother records the call's verdict, and returns it for the response to another request.
func (c *Call) reportForAnother(ctx context.Context, v report.Verdict, carrier *Call) []report.Diagnostic {
	failure := c.recordOutcomes(ctx, []report.Verdict{v})
	v.Finding = c.Session().AboutAnother(c.Type, c.record(), v.Finding)
	diags := c.render(ctx, []report.Verdict{v}, carrier)
	for i := range diags {
		diags[i].Path = nil
	}
	return append(diags, failure...)
}
