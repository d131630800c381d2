package host

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// This file handles the requests that show a state: upgrade, move and read.

// StateUpgraded steps the model with a stored state. Terraform sends every one, even with -refresh=false.
func (h *Host) StateUpgraded(ctx context.Context, typeName string, state *wire.Encoded) {
	h.provider.Routed.Store(true)
	event := (*model.Model).StateSeen
	if h.session().servesPulumi {
		event = (*model.Model).StateSeenAgain
	}
	h.stateSeen(ctx, typeName, state, event)
}

// StateMoved steps the model with a state that comes from another type.
func (h *Host) StateMoved(ctx context.Context, typeName string, state *wire.Encoded) {
	h.stateSeen(ctx, typeName, state, (*model.Model).Moved)
}

func (h *Host) stateSeen(ctx context.Context, typeName string, state *wire.Encoded, event func(*model.Model, model.State)) {
	s := h.session()
	t := s.lookUp(typeName, settings.Resource)
	t.learning.RLock()
	defer t.learning.RUnlock()
	if t.tracked(s) && !state.IsNull() {
		event(s.Model, t.stateOf(ctx, s, state))
	}
}

// ReadInProgress is a request to refresh a state, between BeginRead and EndRead.
type ReadInProgress struct {
	*trackedType
	session *servedSession
	old     *wire.Encoded
	// record is nil if the model has no use for the resource.
	record *model.Record
}

// BeginRead steps the model with a state that the inner server is about to refresh.
func (h *Host) BeginRead(ctx context.Context, typeName string, old *wire.Encoded) *ReadInProgress {
	s := h.session()
	r := &ReadInProgress{trackedType: s.lookUp(typeName, settings.Resource), session: s, old: old}
	r.learning.RLock()
	defer r.learning.RUnlock()
	if r.tracked(s) && !r.old.IsNull() {
		r.record = s.Model.ReadBegun(r.stateOf(ctx, s, r.old))
	}
	return r
}

// EndRead steps the model with what was read, and returns the diagnostics to add to the response.
func (h *Host) EndRead(ctx context.Context, r *ReadInProgress, resp ReadResponse) []report.Diagnostic {
	s, fresh := r.session, resp.State
	if r.record == nil {
		return nil
	}
	if resp.Err != nil {
		s.Model.ReadFailed(r.record)
		return nil
	}
	r.learning.RLock()
	state := r.stateOf(ctx, s, fresh)
	if state.Whole != nil { // it may be a tainted resource's, whose plan has neither
		state.Stored = &model.Stored{Identity: resp.Identity.Packed(), Private: resp.Private}
	}
	s.Model.ReadEnded(r.record, state)
	r.learning.RUnlock()
	if !fresh.IsNull() {
		return nil
	}

	// An object that is gone gives nothing back to a quota, and no plan of it need follow.
	c := s.newCall(r.name, settings.Resource, nil)
	c.MayWait, c.State = true, r.old
	for _, program := range r.declared {
		if program.HasQuota && c.Active(ctx) {
			c.Collect(ctx, s.evaluate(ctx, c, eval.Subject{Stage: check.OfQuotas}, program, func() *value.Value {
				return reify.FromState.Object(program.Shape, program.Reads, r.old.Object(append([]string{}, program.Reads...)))
			}))
		}
	}
	others := c.AnswerQuestions(ctx)
	return append(c.Diagnostics(ctx), others...)
}
