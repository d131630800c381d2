package eval

import (
	"context"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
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
	wait     pending
	findings []outcome.Finding
}

// pending waits for the findings of a started check, which may be shared.
type pending func() []outcome.Finding

func ready(findings []outcome.Finding) pending {
	return func() []outcome.Finding { return findings }
}

func (t *task) start(ctx context.Context) {
	// Starting can run an author's code, such as a set's hash.
	if bug := gate.Guard(ctx, func() []outcome.Finding { t.wait = t.scope.begin(ctx, t.check, t.at); return nil }); bug != nil {
		t.wait = ready(bug)
	}
}

func (sc scope) begin(ctx context.Context, c *check.Check, v *value.Value) pending {
	if err := c.Applies(v.Shape); err != nil {
		return ready(outcome.One(outcome.Bug, "%s", words.Own(err.Error())))
	}
	if sc.subject.MetaFault != nil && c.Op != check.OpInspect {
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
	return gate.Isolate(ctx, func() []outcome.Finding {
		defer sc.watch.stopNow()
		return sc.logic(ctx, c, v)
	})
}

// wait returns the findings of all that the walker has started on v.
func (w *walker) wait(ctx context.Context, v *value.Value) []outcome.Finding {
	w.confirm(ctx)
	faults := maps.Clone(w.scope.subject.Faulted)
	for i := range w.tasks {
		t := &w.tasks[i]
		if w.log != nil {
			logOutcome(w.log, *t, outcome.Worst(t.findings))
		}
		if w.top {
			t.scope.noteVerdict(ctx, outcome.Worst(t.findings))
		}
		if t.findings = t.placed(); w.top && !t.check.IsRule() {
			faults = faults.Add(t.findings)
		}
	}
	var all []outcome.Finding
	for i := range w.tasks {
		for _, f := range w.tasks[i].findings {
			if f.Kind == outcome.Bug || f.Kind == outcome.Unsure || !w.top || !faults.follows(&w.tasks[i]) {
				all = append(all, f)
			}
		}
	}
	if w.dropped > 0 {
		all = append(all, tooManyChecks(v, w.dropped))
	}
	return all
}

// placed returns a copy of the task's findings, with their places and the check's name.
func (t *task) placed() []outcome.Finding {
	findings := slices.Clone(t.findings)
	for i := range findings {
		f := &findings[i]
		if f.At == nil {
			f.At, _ = t.at.Descend(f.Below)
		}
		if f.Check, f.Combined = t.name, t.combined; t.scope.reword != nil {
			t.scope.reword(f)
		}
	}
	return findings
}
