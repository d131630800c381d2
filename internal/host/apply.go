package host

import (
	"cmp"
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// ApplyRequest asks for a planned change to be made. Identity and ProviderMeta may be nil.
type ApplyRequest struct {
	Type                   string
	Config, Prior, Planned *wire.Encoded
	Identity, ProviderMeta *wire.Encoded
	Private                []byte
}

// ApplyInProgress is a request to apply a change, between BeginApply and EndApply.
type ApplyInProgress struct {
	ApplyRequest
	// Proceed means that the inner server is to make the change. It must get Private, which has no mark.
	Proceed bool
	// Diagnostics are to be added to the response.
	Diagnostics []report.Diagnostic

	*trackedType
	session *servedSession
	call    *call.Call
	mark    wire.Mark
	action  model.Action
	prior   model.State
	record  *model.Record
}

// BeginApply is the gate. It decides whether a change reaches the provider.
//
//   - A create or an update proceeds unless a provisional finding of its plan still stands.
//   - A delete proceeds only if every rule about it passes now, on a fresh state.
func (h *Host) BeginApply(ctx context.Context, req ApplyRequest) *ApplyInProgress {
	s := h.session()
	s.BeginGate()
	a := &ApplyInProgress{ApplyRequest: req, trackedType: s.lookUp(req.Type, settings.Resource), session: s}
	a.mark, a.Private = wire.TakeMark(req.Private)
	a.call, a.prior = s.newCall(req.Type, settings.Resource, nil), a.stateOf(ctx, s, req.Prior)
	a.call.State = req.Prior
	ctx, done := s.Interruptible(ctx)
	defer done()

	var plan flight.Tick
	var successor *model.Successor
	gone := false
	if req.Planned.IsNull() {
		a.action, successor = model.Delete, a.mark.Successor // the mark's Token is from another process
		a.Diagnostics, gone = a.checkDelete(ctx)
	} else {
		a.action, plan = model.Update, a.mark.Token
		if req.Prior.IsNull() {
			a.action = model.Create
		}
		a.call.Began = cmp.Or(plan, a.call.Began)
		a.Diagnostics = a.checkProvisional(ctx)
	}

	if report.HasError(a.Diagnostics) {
		s.Model.ApplyRefused(plan)
		a.end()
		return a
	}
	if gone {
		// The model takes it as it does a refresh. If the API has only failed to find the object, its name is
		// still taken, so the run must not count that as given up.
		s.Model.ReadEnded(s.Model.ReadBegun(a.prior), model.State{})
		a.end()
		return a
	}
	a.record = s.Model.ApplyBegun(plan, a.prior, a.action, successor)
	a.Proceed = true
	return a
}

// checkProvisional looks again at what the resource's plan has left in doubt.
func (a *ApplyInProgress) checkProvisional(ctx context.Context) []report.Diagnostic {
	c := a.session.TakeForGate(a.mark.Token)
	if c == nil {
		return nil
	}
	gate := c.Gate()
	findings := c.Recheck(ctx)
	for gate.Wait(ctx, findings) {
		findings = c.Recheck(ctx)
	}
	gate.Close(findings)
	return c.Diagnostics(ctx)
}

// end tells the other requests that this one is over, whatever has come of it.
func (a *ApplyInProgress) end() {
	if a.action == model.Create {
		a.session.Model.CreateEnded(a.Type, wire.HashesOf(a.Config))
	}
	a.session.Activity.NoteApplied()
}

// EndApply steps the model with the inner server's result, and returns further diagnostics.
func (h *Host) EndApply(ctx context.Context, a *ApplyInProgress, state *wire.Encoded, failed bool) (diags []report.Diagnostic) {
	s := a.session
	defer a.end()
	if s.Audits() {
		change := audit.Change{Action: a.action, Record: a.record, Config: a.Config, Prior: a.Prior, Programs: a.known(), Failed: failed}
		diags = audit.Note(a.call, reportfile.Applied, change)
	}
	if failed {
		s.Model.ApplyFailed(a.record)
		return diags
	}
	var result model.Facts
	if a.action != model.Delete && !s.Idle() {
		result = appliedFacts(ctx, s, a.trackedType, a.ApplyRequest, state)
	}
	s.AnnounceReturns(eval.HasGivenUp, s.Model.ApplySucceeded(a.record, result))
	if a.action == model.Create {
		s.Announce(eval.HasCreated, result.Objects, result.ID)
	}
	s.Announce(eval.HasGivenUp, a.prior.Without(result), "")
	s.Announce(eval.HasChanged, result.Objects, result.ID)
	s.AnnounceChanges(eval.HasAltered, a.prior.Facts, result)
	if s.Audits() {
		diags = append(diags, a.probe(ctx, result)...)
	}
	return diags
}
