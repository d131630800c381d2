package server

import (
	"cmp"
	"context"
	"maps"

	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

type applyRequest struct {
	Type                   string
	Config, Prior, Planned *Encoded
	Private                []byte
}

// applier is the inner server, for one resource.
type applier struct {
	apply func(private []byte) (state *Encoded, failed bool)
	// read is given the private data too.
	read func(private []byte) reader
}

// apply calls the inner server, unless a rule objects to a delete. It returns the rules' diagnostics.
func (h *Host) apply(ctx context.Context, req applyRequest, inner applier) []report.Diagnostic {
	s := h.session()
	t := h.lookUp(s, req.Type, settings.Resource)
	m, private := takeMark(req.Private)
	prior := t.stateOf(ctx, s, req.Prior)
	call := h.call(s, req.Type, nil)

	var diags []report.Diagnostic
	action, successor := model.Update, (*model.Successor)(nil)
	switch {
	case req.Planned.isNull():
		replacing := m.Successor != nil || s.Model.Deposed(prior)
		if diags = t.checkDelete(ctx, call, req.Prior, replacing, inner.read(private)); hasError(diags) {
			return diags
		}
		action, successor, m.Token = model.Delete, m.Successor, 0 // a delete's Token is from another process
	case req.Prior.isNull():
		action = model.Create
	}
	record := s.Model.ApplyBegun(m.Token, prior, action, successor)

	state, failed := inner.apply(private)
	if action == model.Create {
		s.Model.CreateEnded(req.Type, hashesOf(req.Config))
	}
	if call.began = cmp.Or(m.Token, call.began); s.audits() {
		diags = append(diags, call.auditChange(t, record, reportfile.Applied, action, req.Config, req.Prior, failed)...)
	}
	if failed {
		s.Model.ApplyFailed(record)
		return diags
	}
	var result model.Facts
	if action != model.Delete && !s.idle() {
		result = appliedFacts(ctx, s, t, req, state)
	}
	s.Model.Applied(record, result)
	if action == model.Create {
		s.Announce(eval.Created, result.Objects, result.ID)
	}
	s.Announce(eval.Changed, result.Objects, result.ID)
	s.AnnounceChanges(eval.Altered, prior.Facts, result)
	if s.audits() && action != model.Update {
		diags = append(diags, call.auditKinds(ctx, action, append(result.Objects, prior.Objects...))...)
	}
	return diags
}

// checkDelete runs the rules about a delete once more, since the plan may not have been able to: the
// provider may have had no client, or the resource been tainted, or the object have changed since.
func (t *trackedType) checkDelete(ctx context.Context, call *Call, prior *Encoded, replacing bool, read reader) []report.Diagnostic {
	call.beforeDelete = true
	if t.actions()&model.Delete == 0 || !call.Active(ctx) {
		return nil
	}
	action := model.Delete
	if replacing {
		action = model.Replace
	}
	if prior = t.freshState(ctx, call, action, prior, read); !prior.isNull() {
		call.Collect(ctx, t.runRules(ctx, call, nil, change{action: action, prior: prior, deleteIsNext: true}))
	}
	return call.Diagnostics(ctx)
}

// appliedFacts returns what the model keeps of a new state. The API may have spelt a name its own
// way, and references may have either form, so it keeps the one that was asked for too.
func appliedFacts(ctx context.Context, s *session, t *trackedType, req applyRequest, state *Encoded) model.Facts {
	result := facts(ctx, s, t, state, func(p *check.Program) *value.Value {
		if !p.Holds {
			return nil
		}
		asked := req.Config.Object(p.Tracked)
		if !req.Prior.isNull() { // this configuration also has what ignore_changes leaves out
			asked = req.Planned.Object(p.Tracked)
			maps.DeleteFunc(asked, func(_ string, v any) bool { return !whollyKnown(v) })
		}
		return reify.Plan{Config: asked, Planned: state.Object(p.Tracked)}.Object(p.Shape, p.Tracked)
	})
	if result.References = nil; len(result.Objects) > 0 {
		result.Generated = generated(t.known()[0].Shape, req.Planned, state)
	}
	return result
}

// generated returns the top-level values that the API has chosen.
func generated(shape *value.Shape, planned, state *Encoded) (values []string) {
	const longest = 512
	var names []string
	for name, packed := range planned.attributes() {
		if field := shape.Field(name); msgpcode.IsExt(packed[0]) && field != nil && !field.Secret {
			names = append(names, name)
		}
	}
	for _, v := range state.Object(append(names, "id")) {
		if t := text(v); t != "" && len(t) <= longest {
			values = append(values, t)
		}
	}
	return values
}
