package eval

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// task is one check on one value.
type task struct {
	scope    scope
	check    *check.Check
	at       *value.Value
	name     string
	combined bool
	wait     waitFunc
	findings []outcome.Finding
}

// waitFunc waits for the findings of a started check, which may be shared.
type waitFunc func() []outcome.Finding

func ready(findings []outcome.Finding) waitFunc {
	return func() []outcome.Finding { return findings }
}

func (t *task) start(ctx context.Context) {
	// Starting can run an author's code, such as a set's hash.
	if bug := panics.Catch(ctx, func() []outcome.Finding { t.wait = t.scope.begin(ctx, t.check, t.at); return nil }); bug != nil {
		t.wait = ready(bug)
	}
}

func (sc scope) begin(ctx context.Context, c *check.Check, v *value.Value) waitFunc {
	if err := c.Applies(v.Shape); err != nil {
		return ready(outcome.One(outcome.Bug, "%s", words.Own(err.Error())))
	}
	if sc.subject.MetaFault != nil && c.Op != check.OpInspect && c.Op != check.OpQuota {
		return ready(sc.subject.MetaFault)
	}
	switch c.Op {
	case check.OpInspect:
		defer sc.watch.stopNow()
		return ready(c.Inspect(v))
	case check.OpCall:
		return sc.call(ctx, c, v)
	case check.OpRule:
		return sc.rule(ctx, c, v)
	case check.OpQuota:
		return sc.quota(ctx, c, v)
	case check.OpExists:
		return sc.exists(ctx, c, v)
	case check.OpAvailable:
		return sc.available(ctx, c, v)
	}
	return panics.Isolate(ctx, func() []outcome.Finding {
		defer sc.watch.stopNow()
		return sc.logic(ctx, c, v)
	})
}

// wait returns the findings of all that the walker has started on v.
func (w *walker) wait(ctx context.Context, v *value.Value) []outcome.Finding {
	w.confirm(ctx)
	var all []outcome.Finding
	if w.top {
		all = w.outcomes(v)
	} else {
		for i := range w.tasks {
			all = append(all, w.tasks[i].placed()...)
		}
	}
	if w.dropped > 0 {
		all = append(all, tooManyChecks(v, w.dropped))
	}
	return all
}

// outcomes returns the findings of the checks at the top of a tree, each with its code. It leaves out
// those that may only follow from the finding of another check.
func (w *walker) outcomes(root *value.Value) (all []outcome.Finding) {
	type place struct {
		at   *value.Value
		name string
	}
	faults, counts := w.scope.subject.withPlaceholders(root), map[place]int{}
	for i := range w.tasks {
		t := &w.tasks[i]
		t.findings = t.placed()
		if !t.check.IsRule() {
			faults = faults.Add(t.findings)
		}
	}
	for i := range w.tasks {
		t := &w.tasks[i]
		if len(t.findings) > 0 && faults.follows(t) {
			t.findings = slices.DeleteFunc(t.findings, func(f outcome.Finding) bool { return f.Kind != outcome.Bug && f.Kind != outcome.Unsure })
			if len(t.findings) == 0 {
				w.skipTask(t, skipFaulted.after("another value"))
				continue
			}
		}
		if w.observed() {
			counts[place{t.at, t.name}]++
			t.annotate(counts[place{t.at, t.name}])
		}
		all = append(all, t.concluded()...)
	}
	return append(all, w.skipped...)
}

// concluded returns the findings of a task at the top of a tree, with all that their severity depends on.
func (t *task) concluded() []outcome.Finding {
	if len(t.findings) == 0 {
		return nil
	}
	objection, from, subject := outcome.Invalid, t.origin(), t.scope.subject
	if t.check.IsRule() {
		objection = outcome.ByRule
	}
	for i := range t.findings {
		f := &t.findings[i]
		if subject.AtStake != "" && f.Kind == outcome.Pending && f.Code.Postpones() {
			f.Kind, f.Message = outcome.Unanswered, words.Sprintf("the check was postponed, and has no later chance: %s", f.Message)
		}
		f.Code, f.Origin, f.AtStake = f.CodeOr(objection), from, subject.AtStake
		if subject.Final {
			f.Provisional = t.scope.unsettled.Load()
		} else if waitsForAnother(*f) {
			f.Provisional = true
		}
	}
	return t.findings
}

func (t *task) origin() *origin { return &origin{t.scope, t.check, t.at} }

// annotate adds what only an observer needs.
func (t *task) annotate(ordinal int) {
	if len(t.findings) == 0 {
		t.findings = []outcome.Finding{{Kind: outcome.Passed, At: t.at, Check: t.name}}
	}
	for i := range t.findings {
		t.findings[i].Ordinal, t.findings[i].Took = ordinal, t.scope.watch.elapsed()
	}
}

// placed returns a copy of the task's findings, with their places and the check's name.
func (t *task) placed() []outcome.Finding {
	findings := slices.Clone(t.findings)
	for i := range findings {
		f := &findings[i]
		if f.At == nil {
			f.At, _ = t.at.Descend(f.Below)
		}
		f.Check, f.Combined = t.name, t.combined
		if t.scope.reword != nil {
			t.scope.reword(f)
		}
	}
	return findings
}
