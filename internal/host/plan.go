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
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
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

// PlanInProgress is a request to plan a resource, between BeginPlan and EndPlan.
type PlanInProgress struct {
	PlanRequest
	*trackedType
	session *servedSession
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
	// tainted is the state that the resource may replace, although its plan has no prior state.
	tainted model.State
	// begin steps the model once. The Record is nil if the model has no use for the resource.
	begin func() model.Start
}

// BeginPlan steps the model, and returns the context in which the inner server plans. That server must
// get the result's Private, which has no mark.
func (h *Host) BeginPlan(ctx context.Context, req PlanRequest) (context.Context, *PlanInProgress) {
	p := decodePlan(ctx, h.session(), req)
	c := p.session.newCall(req.Type, settings.Resource, req.Config)
	c.Resource, c.Began, c.MayWait = p, p.mark.Token, true
	c.State, c.MayPrecedeDestroy = req.Prior, p.action != model.Delete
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
func (h *Host) EndPlan(ctx context.Context, p *PlanInProgress, resp PlanResponse) ([]byte, []report.Diagnostic) {
	s, c, record := p.session, p.call, p.Record()
	if resp.Deferred {
		if record != nil {
			s.Model.PlanDeferred(record)
		}
		return resp.Private, nil
	}

	mayBeTainted := p.action == model.Create && s.Model.HasUnplannedState(p.Type)
	if record != nil && (p.second || mayBeTainted) {
		s.AnnounceReplacement(p.Type)
	}
	rulesPassed := ""
	writes := p.action != model.Delete && !bytes.Equal(p.Prior.Packed(), p.Proposed.Packed())
	p.noteChange(resp, writes)
	p.collectNotRun(ctx, c, resp, writes)
	if record != nil && p.known() == nil {
		s.Model.PlanMade(record, model.NoChange, model.Facts{})
	} else if record != nil {
		rulesPassed = p.check(ctx, c, resp)
	}
	p.checkKnownElements(ctx, c)
	c.EndChecks()
	diags := p.conclude(ctx, c, resp)
	if record != nil {
		s.Model.PlanEnded(record, p.mayBeReplaced(), p.newObjectsConfig())
	}

	if s.Audits() && p.known() != nil && p.action != model.NoChange && !p.isFirstOfTwo(resp) {
		change := audit.Change{Action: p.action, Record: record, Config: p.Config, Prior: p.Prior, Programs: p.known()}
		diags = append(diags, audit.Note(c, reportfile.Planned, change)...)
	}
	diags = append(diags, h.unknownTypes(ctx, s, writes)...)
	if !h.checks.Load() || resp.Failed || p.action == model.Delete && p.actions()&(model.Delete|model.Replace) == 0 {
		return resp.Private, diags
	}
	return p.nextMark(ctx, resp, rulesPassed).Put(resp.Private), diags
}

// nextMark returns what later requests need to know of this plan.
func (p *PlanInProgress) nextMark(ctx context.Context, resp PlanResponse, rulesPassed string) wire.Mark {
	next := wire.Mark{Token: p.mark.Token, RulesPassed: rulesPassed}
	if p.Prior.IsNull() {
		next.Successor = wire.SuccessorOf(p.Config, resp.Planned)
	} else if p.action != model.Delete {
		next.FirstOfTwo, next.Recorded = p.isFirstOfTwo(resp), p.call.RecordedKeys(ctx)
	}
	switch {
	case p.actions()&(model.Delete|model.Replace) == 0:
	case p.second:
		next.Old = p.mark.Old
	case p.Prior.IsNull():
		next.Old, next.OldKey = p.tainted.Stored, p.tainted.Identity
	default: // any plan may be the first of a -replace
		next.Old = &model.Stored{Identity: p.Identity.Packed(), Private: p.Private}
	}
	return next
}

// newObjectsConfig returns the hash of the configuration if the resource is to get a new object.
func (p *PlanInProgress) newObjectsConfig() string {
	if p.action != model.Create && p.action != model.Replace {
		return ""
	}
	return wire.HashOfConfig(p.Config)
}

// Record is for [call.Resource].
func (p *PlanInProgress) Record() *model.Record { return p.begin().Record }

// Describe is for [call.Resource].
func (p *PlanInProgress) Describe(subject *eval.Subject) {
	subject.Record, subject.Action, subject.ID, subject.Programs = p.Record(), p.action, p.Prior.ID(), p.known()
	if p.action == model.Replace && !p.second {
		subject.CreatesFirst = func(attributes ...string) bool { return p.call.Candidates().CreateBeforeDestroy(attributes...) }
	}
}

// Learn is for [call.Resource].
func (p *PlanInProgress) Learn(ctx context.Context, program *check.Program) {
	p.learn(ctx, p.session, program)
}

// decodePlan says what kind of plan a request is, as far as the request shows.
func decodePlan(ctx context.Context, s *servedSession, req PlanRequest) *PlanInProgress {
	p := &PlanInProgress{PlanRequest: req, trackedType: s.lookUp(req.Type, settings.Resource), session: s}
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
		if p.action == model.Create && s.servesPulumi {
			s.Model.SupersedeReplacement(p.Type, p.newObjectsConfig())
		} else if p.action == model.Create {
			s.Model.SupersedeTainted(p.Type, p.newObjectsConfig())
		}
		return s.Model.PlanBegun(p.mark.Token, p.stateOf(ctx, s, p.Prior), configFacts(ctx, s, p.trackedType, p.Proposed))
	})
	return p
}

// isFirstOfTwo reports whether a second plan is sure to come. That one checks every value as it will
// be sent, and reports the errors. Terraform drops its warnings, so those must come from the first.
func (p *PlanInProgress) isFirstOfTwo(resp PlanResponse) bool {
	return p.action == model.Replace && !p.second && !resp.Failed
}

// mayBeReplaced reports whether a rule may need the prior state in a second plan.
func (p *PlanInProgress) mayBeReplaced() bool {
	return p.actions()&model.Replace != 0 && !p.Prior.IsNull() && p.action != model.Delete
}

// conclude waits if need be, and returns the diagnostics. Of a replacement's two plans, the first
// reports the warnings and the second the errors.
func (p *PlanInProgress) conclude(ctx context.Context, c *call.Call, resp PlanResponse) []report.Diagnostic {
	if p.isFirstOfTwo(resp) {
		c.DropErrors()
	} else if p.mark.FirstOfTwo {
		c.DropWarningQuestions()
	}
	others := c.AnswerQuestions(ctx)
	if p.action != model.Delete && p.action != model.NoChange && !p.isFirstOfTwo(resp) {
		c.LeaveForGate()
	}
	diags := append(c.Diagnostics(ctx), others...)
	if p.second && (resp.Failed || report.HasError(diags)) { // Terraform would now show the warnings a second time
		return slices.DeleteFunc(diags, func(d report.Diagnostic) bool { return !d.Error })
	}
	return diags
}
