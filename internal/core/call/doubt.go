package call

import (
	"cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/tfconfig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file softens the errors that something out of our sight may put right before the resource is
// applied. The gate does not come here, so what still stands then is an error.

// decide gives a finding its severity. An objection that is in doubt becomes a provisional warning, unless
// the doubt is weak and the gate would come too late to save the old object. question is the
// one that the finding has come of, or nil.
func (c *Call) decide(f outcome.Finding, question outcome.Question) report.Verdict {
	doubt := c.doubtOf(f, question)
	switch {
	case eval.IsOnlySpelt(f) && c.mayDestroyFirst():
		return c.decideError(eval.DespiteSpelling(f))
	case eval.IsOnlySpelt(f):
		return c.decideDoubted(f, f)
	case doubt.Name == "":
		return c.decideError(f)
	case doubt.IsWeak() && c.mayDestroyFirst():
		return c.decideError(eval.DespiteDoubt(f, doubt))
	}
	return c.decideDoubted(eval.InDoubt(f, doubt), f)
}

// decideDoubted gives a provisional warning its severity. The verdict keeps the finding that it has come
// of, to be decided again if the request turns out to be a replacement.
func (c *Call) decideDoubted(warning, original outcome.Finding) report.Verdict {
	v := c.Policy().Decide(warning)
	v.Doubted = &original
	return v
}

// doubtOf returns the opaque resource or the unknown value on which an objection rests, if any.
func (c *Call) doubtOf(f outcome.Finding, question outcome.Question) tfconfig.Doubt {
	s := c.Session()
	isResource := c.Class == settings.Resource && c.Type != settings.ProviderType
	if s.Files == nil || !isResource || f.Kind != outcome.Rejected || !mayBePutRight(f) || f.Origin == nil || f.Origin.Protects() {
		return tfconfig.Doubt{}
	}
	if question != nil && question.Topic() != "" {
		return s.totals.doubtAbout(question.Topic())
	}
	return c.doubtAbout(f.Origin)
}

// mayDestroyFirst reports whether the apply may destroy an old object before it creates the resource's.
func (c *Call) mayDestroyFirst() bool {
	s, r := c.Session(), c.record()
	if s.leavesAllToGate() || c.Candidates().CreateBeforeDestroy() {
		return false
	}
	return c.firstPlan || c.SecondPlan || !c.HasPrior && r != nil && s.Model.MayBeTainted(r)
}

// hangsOnTaint reports whether the verdict on a finding depends on whether a new resource is a tainted one.
func (c *Call) hangsOnTaint(f outcome.Finding) bool {
	isWeak := eval.IsOnlySpelt(f) || c.doubtOf(f, nil).IsWeak()
	return isWeak && !c.HasPrior && !c.SecondPlan && c.mayDestroyFirst()
}

// NoteFirstPlan says that the request has turned out to be the first plan of a replacement.
func (c *Call) NoteFirstPlan() {
	c.firstPlan = true
	for i, v := range c.verdicts {
		if v.Doubted != nil {
			c.verdicts[i] = c.decide(*v.Doubted, nil)
		}
	}
}

// mayBePutRight is false for a conflict over a name, which could overwrite an object.
func mayBePutRight(f outcome.Finding) bool {
	return f.Code == outcome.Missing || f.Code == outcome.Invalid || f.Code == outcome.ByRule || f.Code == outcome.OverQuota
}

// noteReplacement tells what a doubt risks. The checks may have run before that was known.
func (c *Call) noteReplacement() {
	for i, v := range c.verdicts {
		if v.Kind == outcome.Unsure && v.Provisional && mayBePutRight(v.Finding) {
			c.verdicts[i].Detail = words.Join("\n", v.Detail, eval.DestroyedFirst)
		}
	}
}

func (c *Call) doubtAbout(origin outcome.Origin) tfconfig.Doubt {
	blocks := c.Candidates()
	return cmp.Or(blocks.Doubt(origin.Reads(), c.Session().IsOpaque), blocks.MayBeNull(origin.TakenForSet()))
}
