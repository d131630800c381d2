package server

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// This file handles the requests that show a state: upgrade, move and read.

// stateSeen steps the model with a state that the inner server has upgraded, or moved from another type.
func (h *Host) stateSeen(ctx context.Context, typeName string, state *Encoded, event func(*model.Model, model.State)) {
	s := h.session()
	t := h.lookUp(s, typeName, settings.Resource)
	t.learning.RLock()
	defer t.learning.RUnlock()
	if t.tracked(s) && !state.isNull() {
		event(s.Model, t.stateOf(ctx, s, state))
	}
}

// read calls the inner server to refresh a state, and returns the diagnostics to add to its response.
func (h *Host) read(ctx context.Context, typeName string, old *Encoded, inner reader) []report.Diagnostic {
	s := h.session()
	t := h.lookUp(s, typeName, settings.Resource)
	if !t.tracked(s) || old.isNull() {
		inner(ctx, old)
		return nil
	}
	t.learning.RLock()
	record := s.Model.ReadBegun(t.stateOf(ctx, s, old))
	t.learning.RUnlock()

	fresh, ok := inner(ctx, old)
	if !ok {
		s.Model.ReadFailed(record)
		return nil
	}
	t.learning.RLock()
	s.Model.ReadEnded(record, t.stateOf(ctx, s, fresh))
	t.learning.RUnlock()
	if !fresh.isNull() {
		return nil
	}

	// An object that is gone gives nothing back to a quota, and no plan of it need follow.
	call := h.call(s, typeName, nil)
	call.mayWait = true
	for _, program := range t.declared {
		if program.HasQuota && call.Active(ctx) {
			call.Collect(ctx, call.evaluateDeclared(ctx, eval.Subject{Stage: check.OfQuotas}, program, func() *value.Value {
				return reify.FromState.Object(program.Shape, program.Reads, old.Object(append([]string{}, program.Reads...)))
			}))
		}
	}
	others := call.answerQuestions(ctx)
	return append(call.Diagnostics(ctx), others...)
}
