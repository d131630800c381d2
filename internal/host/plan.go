package host

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// PlanRequest asks for the plan of one resource. Identity and ProviderMeta may be nil.
type PlanRequest struct {
	Type                    string
	Config, Prior, Proposed *wire.Encoded
	Identity, ProviderMeta  *wire.Encoded
	Private                 []byte
	// MayDefer means that Terraform may be planning a resource whose count is unknown.
	MayDefer bool
}

// PlanResponse is the inner server's plan.
type PlanResponse struct {
	Planned          *wire.Encoded
	Private          []byte
	RequiresReplace  []*tftypes.AttributePath
	Legacy           bool // the SDK made the plan
	Failed, Deferred bool
}

// Planning is a request to plan a resource, between BeginPlan and EndPlan.
type Planning struct {
	PlanRequest
	*trackedType
	session *session
	call    *call.Call
	// mark is the one that came with the request. Its Token is when the resource's first plan began.
	mark wire.Mark
	// action is Create, Update or Delete until the inner server has answered, unless this is
	// known to be a replacement.
	action model.Action
	// second means that this is a replacement's second plan.
	second bool
	// destroyed is set in the plan at apply of a replacement whose old object is gone.
	destroyed model.State
	// begin steps the model once. The Record is nil if the model has no use for the resource.
	begin func() model.Start
}

// BeginPlan steps the model, and returns the context in which the inner server plans. That server must
// get the result's Private, which has no mark.
func (h *Host) BeginPlan(ctx context.Context, req PlanRequest) (context.Context, *Planning) {
	p := decodePlan(ctx, h.session(), req)
	c := p.session.newCall(req.Type, settings.Resource, req.Config)
	c.Resource, c.Began, c.MayWait = p, p.mark.Token, true
	c.HasPrior, c.SecondPlan, c.Recreates = !req.Prior.IsNull(), p.second, p.destroyed.Exists()
	c.AlreadyRecorded(p.mark.Recorded)
	p.call = c

	// A hidden type's checks are not known until its chain runs, so that begins the plan.
	if p.known() != nil {
		p.begin()
	}
	return c.Attach(ctx), p
}

// EndPlan runs the checks that need the inner server's plan. It returns the private data and the
// diagnostics to add to the response.
func (h *Host) EndPlan(ctx context.Context, p *Planning, resp PlanResponse) ([]byte, []report.Diagnostic) {
	s, c, record := p.session, p.call, p.Record()
	if resp.Deferred {
		if record != nil {
			s.Model.PlanDeferred(record)
		}
		return resp.Private, nil
	}

	next := wire.Mark{Token: p.mark.Token}
	writes := p.action != model.Delete && !bytes.Equal(p.Prior.Packed(), p.Proposed.Packed())
	p.collectNotRun(ctx, c, resp, writes)
	if record != nil && p.known() == nil {
		s.Model.Planned(record, model.NoChange, model.Facts{})
	} else if record != nil {
		next.RulesPassed = p.check(ctx, c, resp)
	}
	p.checkKnownElements(ctx, c)
	diags := p.conclude(ctx, c, resp)
	if record != nil {
		s.Model.PlanEnded(record, p.mayBeReplaced())
	}

	if s.Audits() && p.known() != nil && p.action != model.NoChange && !p.isFirstOfTwo(resp) {
		change := audit.Change{Action: p.action, Record: record, Config: p.Config, Prior: p.Prior, Programs: p.known()}
		diags = append(diags, audit.Note(c, reportfile.Planned, change)...)
	}
	diags = append(diags, h.unknownTypes(ctx, s, writes)...)
	if !h.checks.Load() || resp.Failed || p.action == model.Delete {
		return resp.Private, diags
	}
	if p.Prior.IsNull() {
		next.Successor = wire.SuccessorOf(p.Config, resp.Planned)
	} else {
		next.FirstOfTwo, next.Recorded = p.isFirstOfTwo(resp), c.RecordedKeys(ctx)
	}
	return next.Put(resp.Private), diags
}

// Record is for [call.Resource].
func (p *Planning) Record() *model.Record { return p.begin().Record }

// Describe is for [call.Resource].
func (p *Planning) Describe(subject *eval.Subject) {
	subject.Record, subject.Action, subject.ID, subject.Programs = p.Record(), p.action, p.Prior.ID(), p.known()
}

// Learn is for [call.Resource].
func (p *Planning) Learn(ctx context.Context, program *check.Program) {
	p.learn(ctx, p.session, program)
}

// decodePlan says what kind of plan a request is, as far as the request shows.
func decodePlan(ctx context.Context, s *session, req PlanRequest) *Planning {
	p := &Planning{PlanRequest: req, trackedType: s.lookUp(req.Type, settings.Resource), session: s}
	p.mark, p.Private = wire.TakeMark(req.Private)
	switch {
	case req.Proposed.IsNull():
		p.action = model.Delete
	case !req.Prior.IsNull():
		p.action = model.Update
	case p.mark.Token != 0:
		p.action, p.second = model.Replace, true
	default:
		p.action = model.Create
		p.destroyed, _ = s.Model.Destroyed(req.Type, wire.HashesOf(req.Config))
	}
	if !p.second {
		p.mark = wire.Mark{Token: flight.Now()}
	}
	p.begin = sync.OnceValue(func() model.Start {
		if !p.tracked(s) {
			return model.Start{}
		}
		return s.Model.PlanBegun(p.mark.Token, p.stateOf(ctx, s, p.Prior), configFacts(ctx, s, p.trackedType, p.Proposed))
	})
	return p
}

// CollectNotRun gives the checks their outcomes, if the provider runs none.
func (p *Planning) collectNotRun(ctx context.Context, c *call.Call, resp PlanResponse, writes bool) {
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

// check steps the model with the inner server's plan, and runs all the checks that need that. It
// returns the mark's RulesPassed.
func (p *Planning) check(ctx context.Context, c *call.Call, resp PlanResponse) (rulesPassed string) {
	values, planned := p.recordPlan(ctx, resp)
	if !c.Active(ctx) {
		return ""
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
	faults := c.Faults() // a quota says nothing of the value that it points at
	if p.action != model.Delete || p.session.Settings.Report != "" {
		p.checkQuotas(ctx, c, resp)
	}
	if planned.Deposed { // its guards run just before the delete
		return ""
	}
	return p.checkRules(ctx, c, resp, faults)
}

// isFirstOfTwo reports whether a second plan is sure to come. That one checks every value as it will
// be sent, and reports the errors. Terraform drops its warnings, so those must come from the first.
func (p *Planning) isFirstOfTwo(resp PlanResponse) bool {
	return p.action == model.Replace && !p.second && !resp.Failed
}

// mayBeReplaced reports whether a rule may need the prior state in a second plan.
func (p *Planning) mayBeReplaced() bool {
	return p.actions()&model.Replace != 0 && !p.Prior.IsNull() && p.action != model.Delete
}

func (p *Planning) checkByPath(ctx context.Context, c *call.Call, values reify.Plan) {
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

func (p *Planning) checkQuotas(ctx context.Context, c *call.Call, resp PlanResponse) {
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
func (p *Planning) checkKnownElements(ctx context.Context, c *call.Call) {
	if !p.session.Settings.ValidateKnownElements || p.action == model.Delete || p.plain() == nil || !c.Active(ctx) {
		return
	}
	plain := p.plain()
	c.Check(ctx, eval.Subject{Stateless: true}, plain.Root, func() *value.Value {
		return reify.FromConfig.Object(plain.Shape, plain.Reads, p.Config.Object(plain.Reads))
	})
}

// conclude waits if need be, and returns the diagnostics. Of a replacement's two plans, the first
// reports the warnings and the second the errors.
func (p *Planning) conclude(ctx context.Context, c *call.Call, resp PlanResponse) []report.Diagnostic {
	if p.isFirstOfTwo(resp) {
		c.DropErrors()
	} else if p.mark.FirstOfTwo {
		c.DropWarningQuestions()
	}
	others := c.AnswerQuestions(ctx)
	diags := append(c.Diagnostics(ctx), others...)
	if p.second && (resp.Failed || report.HasError(diags)) { // Terraform would now show the warnings a second time
		return slices.DeleteFunc(diags, func(d report.Diagnostic) bool { return !d.Error })
	}
	return diags
}

// reportConflicts adds the findings between this resource and those planned before it.
func (p *Planning) reportConflicts(ctx context.Context, c *call.Call, conflicts []model.Conflict) {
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
