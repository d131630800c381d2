package host

import (
	"context"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// This file runs the checks that need the inner server's plan.

// check steps the model with the inner server's plan, and runs all the checks that need that. It
// returns the mark's RulesPassed.
func (p *PlanInProgress) check(ctx context.Context, c *call.Call, resp PlanResponse) (rulesPassed string) {
	values, planned := p.recordPlan(ctx, resp)
	if !c.Active(ctx) {
		return ""
	}
	if p.isFirstOfTwo(resp) {
		c.NoteFirstPlan()
	}
	p.reportConflicts(ctx, c, planned.Conflicts)
	if p.action != model.Delete {
		p.checkByPath(ctx, c, values)
	}
	if p.isFirstOfTwo(resp) {
		c.CheckUnchanged(ctx)
	}
	if resp.Failed {
		return ""
	}
	if p.action != model.Delete || p.session.Settings.Report != "" {
		p.checkQuotas(ctx, c, resp)
	}
	if planned.Deposed { // its guards run just before the delete
		return ""
	}
	return p.checkRules(ctx, c, resp)
}

// collectNotRun gives the checks their outcomes, if the provider runs none.
func (p *PlanInProgress) collectNotRun(ctx context.Context, c *call.Call, resp PlanResponse, writes bool) {
	action := p.action
	switch {
	case resp.Failed || action == model.Delete && p.actions()&model.Delete == 0:
		return
	case action != model.Delete && !writes:
		action = model.NoChange
	}
	c.CollectNotRun(ctx, p.known(), action, func(shape *value.Shape) *value.Value {
		names := shape.FieldNames()
		if action == model.Delete {
			return reify.FromState.Object(shape, names, p.Prior.Object(names))
		}
		return p.values(shape, names, resp, p.Prior).Object(shape, names)
	})
}

func (p *PlanInProgress) checkByPath(ctx context.Context, c *call.Call, values reify.Proposal) {
	for _, program := range p.declared {
		if !program.front.ByPath() {
			continue
		}
		root := sync.OnceValue(func() *value.Value { return values.Object(program.Shape, program.Reads) })
		c.Collect(ctx, p.session.evaluate(ctx, c, eval.Subject{}, program, root))
		c.IfReplaced(func(ctx context.Context) {
			c.Collect(ctx, p.session.evaluate(ctx, c, eval.Subject{Unchanged: true}, program, root))
		})
	}
}

func (p *PlanInProgress) checkQuotas(ctx context.Context, c *call.Call, resp PlanResponse) {
	for _, program := range p.declared {
		if program.HasQuota {
			c.Collect(ctx, p.session.evaluate(ctx, c, eval.Subject{Stage: check.OfQuotas}, program, func() *value.Value {
				names := append([]string{}, program.Reads...)
				if p.action == model.Delete {
					return reify.FromState.Object(program.Shape, names, p.Prior.Object(names))
				}
				return p.values(program.Shape, names, resp, p.Prior).Object(program.Shape, names)
			}))
		}
	}
}

// checkKnownElements runs the SDK's validators. They belong to the plan, not to validation, which also
// runs beforehand with all variables unknown and would report twice.
func (p *PlanInProgress) checkKnownElements(ctx context.Context, c *call.Call) {
	if !p.session.Settings.ValidateKnownElements || p.action == model.Delete || p.plain() == nil || !c.Active(ctx) {
		return
	}
	plain := p.plain()
	c.Check(ctx, eval.Subject{Stateless: true}, plain.Root, func() *value.Value {
		return reify.FromConfig.Object(plain.Shape, plain.Reads, p.Config.Object(plain.Reads))
	})
}

// reportConflicts adds the findings between this resource and those planned before it.
func (p *PlanInProgress) reportConflicts(ctx context.Context, c *call.Call, conflicts []model.Conflict) {
	if len(conflicts) == 0 {
		return
	}
	c.Reify(ctx, func() {
		shape := p.known()[0].Shape
		values := p.Config
		if p.action == model.Delete { // Terraform may still have its block, and print a secret's line
			values = p.Prior
		}
		root := reify.FromState.Object(shape, shape.FieldNames(), values.Object(nil))
		c.AddSecrets(root.Secrets())
		for _, conflict := range conflicts {
			if f := eval.ConflictFinding(conflict); !c.Skips().Covers(p.name, f.Check) {
				f.At, _ = root.Descend(f.Below)
				c.Collect(ctx, []outcome.Finding{f})
			}
		}
	})
}
