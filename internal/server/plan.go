package server

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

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
)

type planRequest struct {
	Type                    string
	Config, Prior, Proposed *Encoded
	Private                 []byte
	// MayDefer means that Terraform may be planning a resource whose count is unknown.
	MayDefer bool
	// Extra means that the response is not for Terraform.
	Extra bool
}

var null = &Encoded{MsgPack: []byte{msgpcode.Nil}}

type planResponse struct {
	Planned          *Encoded
	Private          []byte
	RequiresReplace  []*tftypes.AttributePath
	Legacy           bool // the SDK made the plan
	Failed, Deferred bool
}

// planner is the inner server, for one resource.
type planner struct {
	plan func(context.Context, planRequest) planResponse
	read reader
}

// plan is one request to plan a resource.
type plan struct {
	planRequest
	*trackedType
	session *session
	inner   planner
	// mark is the one that came with the request. Its Token is when the resource's first plan began.
	mark mark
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

// plan calls the inner server, and returns the private data and the diagnostics to add to its response.
func (h *Host) plan(ctx context.Context, req planRequest, inner planner) ([]byte, []report.Diagnostic) {
	s := h.session()
	p := h.decodePlan(ctx, s, req, inner)
	call := h.call(s, req.Type, req.Config)
	call.plan, call.began, call.mayWait = p, p.mark.Token, true
	call.recorded = map[uint64]bool{}
	for _, key := range p.mark.Recorded {
		call.recorded[key] = true
	}

	// A hidden type's checks are not known until its chain runs, so that begins the plan.
	if p.known() != nil {
		p.begin()
	}
	resp := inner.plan(call.attach(ctx), p.planRequest)
	record := p.begin().Record
	if resp.Deferred {
		if record != nil {
			s.Model.PlanDeferred(record)
		}
		return resp.Private, nil
	}

	next := mark{Token: p.mark.Token}
	writes := p.action != model.Delete && !bytes.Equal(req.Prior.packed(), req.Proposed.packed())
	p.collectNotRun(ctx, call, resp, writes)
	if record != nil && p.known() == nil {
		s.Model.Planned(record, model.NoChange, model.Facts{})
	} else if record != nil {
		next.RulesPassed = p.check(ctx, call, resp)
	}
	p.checkKnownElements(ctx, call)
	diags := p.conclude(ctx, call, resp)
	if record != nil {
		s.Model.PlanEnded(record, p.mayBeReplaced())
	}

	if s.audits() && p.known() != nil && p.action != model.NoChange && !p.isFirstOfTwo(resp) {
		diags = append(diags, call.auditChange(p.trackedType, record, reportfile.Planned, p.action, req.Config, req.Prior, false)...)
	}
	diags = append(diags, h.unknownTypes(ctx, s, writes)...)
	if !h.checks.Load() || resp.Failed || p.action == model.Delete {
		return resp.Private, diags
	}
	if req.Prior.isNull() {
		next.Successor = successorOf(req.Config, resp.Planned)
	} else {
		next.FirstOfTwo, next.Recorded = p.isFirstOfTwo(resp), call.recordedKeys(ctx)
	}
	return next.put(resp.Private), diags
}

// decodePlan says what kind of plan a request is, as far as the request shows.
func (h *Host) decodePlan(ctx context.Context, s *session, req planRequest, inner planner) *plan {
	p := &plan{planRequest: req, trackedType: h.lookUp(s, req.Type, settings.Resource), session: s, inner: inner}
	p.mark, p.Private = takeMark(req.Private)
	switch {
	case req.Proposed.isNull():
		p.action = model.Delete
	case !req.Prior.isNull():
		p.action = model.Update
	case p.mark.Token != 0:
		p.action, p.second = model.Replace, true
	default:
		p.action = model.Create
		p.destroyed, _ = s.Model.Destroyed(req.Type, hashesOf(req.Config))
	}
	if !p.second {
		p.mark = mark{Token: flight.Now()}
	}
	p.begin = sync.OnceValue(func() model.Start {
		if !p.tracked(s) {
			return model.Start{}
		}
		return s.Model.PlanBegun(p.mark.Token, p.stateOf(ctx, s, p.Prior), configFacts(ctx, s, p.trackedType, p.Proposed))
	})
	return p
}

// collectNotRun gives the checks their outcomes, if the provider runs none.
func (p *plan) collectNotRun(ctx context.Context, call *Call, resp planResponse, writes bool) {
	action := p.action
	switch {
	case resp.Failed || action == model.Delete && p.actions()&model.Delete == 0:
		return
	case action != model.Delete && !writes:
		action = model.NoChange
	}
	call.collectNotRun(ctx, p.known(), action, func(shape *value.Shape) *value.Value {
		names := shape.FieldNames()
		if action == model.Delete {
			return reify.FromState.Object(shape, names, p.Prior.Object(names))
		}
		return p.values(shape, names, resp, p.Prior).Object(shape, names)
	})
}

// check steps the model with the inner server's plan, and runs all the checks that need that. It
// returns the mark's RulesPassed.
func (p *plan) check(ctx context.Context, call *Call, resp planResponse) (rulesPassed string) {
	values, planned := p.recordPlan(ctx, resp)
	if !call.Active(ctx) {
		return ""
	}
	p.reportConflicts(ctx, call, planned.Conflicts)
	if p.action != model.Delete {
		p.checkByPath(ctx, call, values)
	}
	if p.isFirstOfTwo(resp) {
		for _, check := range call.unchanged {
			check(ctx)
		}
	}
	if resp.Failed {
		return ""
	}
	faults := call.faults() // a quota says nothing of the value that it points at
	if p.action != model.Delete || p.session.Settings.Report != "" {
		p.checkQuotas(ctx, call, resp)
	}
	if planned.Deposed { // its guards run just before the delete
		return ""
	}
	return p.checkRules(ctx, call, resp, faults)
}

// isFirstOfTwo reports whether a second plan is sure to come. That one checks every value as it will
// be sent, and reports the errors. Terraform drops its warnings, so those must come from the first.
func (p *plan) isFirstOfTwo(resp planResponse) bool {
	return p.action == model.Replace && !p.second && !resp.Failed
}

// mayBeReplaced reports whether a rule may need the prior state in a second plan.
func (p *plan) mayBeReplaced() bool {
	return p.actions()&model.Replace != 0 && !p.Prior.isNull() && p.action != model.Delete
}

func (p *plan) checkByPath(ctx context.Context, call *Call, values reify.Plan) {
	for _, program := range p.declared {
		if !program.front.ByPath() {
			continue
		}
		root := sync.OnceValue(func() *value.Value { return values.Object(program.Shape, program.Reads) })
		call.Collect(ctx, call.evaluateDeclared(ctx, eval.Subject{}, program, root))
		call.IfReplaced(func(ctx context.Context) {
			call.Collect(ctx, call.evaluateDeclared(ctx, eval.Subject{Unchanged: true}, program, root))
		})
	}
}

func (p *plan) checkQuotas(ctx context.Context, call *Call, resp planResponse) {
	for _, program := range p.declared {
		if program.HasQuota {
			call.Collect(ctx, call.evaluateDeclared(ctx, eval.Subject{Stage: check.OfQuotas}, program, func() *value.Value {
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
func (p *plan) checkKnownElements(ctx context.Context, call *Call) {
	if !p.session.Settings.ValidateKnownElements || p.action == model.Delete || p.plain() == nil || !call.Active(ctx) {
		return
	}
	plain := p.plain()
	call.Check(ctx, eval.Subject{Stateless: true}, plain.Root, func() *value.Value {
		return reify.FromConfig.Object(plain.Shape, plain.Reads, p.Config.Object(plain.Reads))
	})
}

// conclude waits if need be, and returns the diagnostics. Of a replacement's two plans, the first
// reports the warnings and the second the errors.
func (p *plan) conclude(ctx context.Context, call *Call, resp planResponse) []report.Diagnostic {
	first := p.isFirstOfTwo(resp)
	call.questions = slices.DeleteFunc(call.questions, func(f outcome.Finding) bool {
		return first && call.wouldBlock(f) || p.mark.FirstOfTwo && !call.wouldBlock(f)
	})
	others := call.answerQuestions(ctx)
	if first {
		call.verdicts = slices.DeleteFunc(call.verdicts, func(v report.Verdict) bool { return v.Rejects() || v.Code == outcome.Unchanged })
	}
	diags := append(call.Diagnostics(ctx), others...)
	if p.second && (resp.Failed || hasError(diags)) { // Terraform would now show the warnings a second time
		return slices.DeleteFunc(diags, func(d report.Diagnostic) bool { return !d.Error })
	}
	return diags
}

// reportConflicts adds the findings between this resource and those planned before it.
func (p *plan) reportConflicts(ctx context.Context, call *Call, conflicts []model.Conflict) {
	if len(conflicts) == 0 {
		return
	}
	call.Reify(ctx, func() {
		shape := p.known()[0].Shape
		values := p.Config
		if p.action == model.Delete { // Terraform may still have its block, and print a secret's line
			values = p.Prior
		}
		root := reify.FromState.Object(shape, shape.FieldNames(), values.Object(nil))
		call.addSecrets(root.Secrets())
		for _, conflict := range conflicts {
			if f := eval.ConflictFinding(conflict); !call.skips().Covers(p.name, f.Check) {
				f.At, _ = root.Descend(f.Below)
				call.Collect(ctx, []outcome.Finding{f})
			}
		}
	})
}
