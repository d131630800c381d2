package host

import (
	"cmp"
	"context"
	"maps"

	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// ApplyRequest asks for a planned change to be made. Identity and ProviderMeta may be nil.
type ApplyRequest struct {
	Type                   string
	Config, Prior, Planned *wire.Encoded
	Identity, ProviderMeta *wire.Encoded
	Private                []byte
}

// Applying is a request to apply a change, between BeginApply and EndApply.
type Applying struct {
	ApplyRequest
	// Proceed means that the inner server is to make the change. It must get Private, which has no mark.
	Proceed bool
	// Diagnostics are to be added to the response.
	Diagnostics []report.Diagnostic

	*trackedType
	session *session
	call    *call.Call
	action  model.Action
	prior   model.State
	record  *model.Record
}

// BeginApply decides whether a change reaches the provider.
func (h *Host) BeginApply(ctx context.Context, req ApplyRequest) *Applying {
	s := h.session()
	a := &Applying{ApplyRequest: req, trackedType: s.lookUp(req.Type, settings.Resource), session: s, action: model.Update}
	a.call, a.prior = s.newCall(req.Type, settings.Resource, nil), a.stateOf(ctx, s, req.Prior)
	var mark wire.Mark
	mark, a.Private = wire.TakeMark(req.Private)

	var successor *model.Successor
	switch {
	case req.Planned.IsNull():
		a.Diagnostics = a.checkDelete(ctx, mark.Successor != nil || s.Model.Deposed(a.prior))
		if report.HasError(a.Diagnostics) {
			return a
		}
		a.action, successor, mark.Token = model.Delete, mark.Successor, 0 // a delete's Token is from another process
	case req.Prior.IsNull():
		a.action = model.Create
	}
	a.call.Began = cmp.Or(mark.Token, a.call.Began)
	a.record, a.Proceed = s.Model.ApplyBegun(mark.Token, a.prior, a.action, successor), true
	return a
}

// EndApply steps the model with the inner server's result, and returns further diagnostics.
func (h *Host) EndApply(ctx context.Context, a *Applying, state *wire.Encoded, failed bool) (diags []report.Diagnostic) {
	s := a.session
	if a.action == model.Create {
		s.Model.CreateEnded(a.Type, wire.HashesOf(a.Config))
	}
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
	s.Model.Applied(a.record, result)
	if a.action == model.Create {
		s.Announce(eval.Created, result.Objects, result.ID)
	}
	s.Announce(eval.Changed, result.Objects, result.ID)
	s.AnnounceChanges(eval.Altered, a.prior.Facts, result)
	if s.Audits() && a.action != model.Update {
		diags = append(diags, s.auditedKinds().Probe(ctx, a.call, a.action, append(result.Objects, a.prior.Objects...))...)
	}
	return diags
}

// checkDelete runs the rules about a delete once more, since the plan may not have been able to: the
// provider may have had no client, or the resource been tainted, or the object have changed since.
func (a *Applying) checkDelete(ctx context.Context, replacing bool) []report.Diagnostic {
	c, t := a.call, a.trackedType
	c.BeforeDelete = true
	if t.actions()&model.Delete == 0 || !c.Active(ctx) {
		return nil
	}
	action := model.Delete
	if replacing {
		action = model.Replace
	}
	read := ReadRequest{Type: a.Type, State: a.Prior, ProviderMeta: a.ProviderMeta, Private: a.Private}
	if prior := t.freshState(ctx, a.session, c, action, read); !prior.IsNull() {
		c.Collect(ctx, t.runRules(ctx, a.session, c, nil, change{action: action, prior: prior, deleteIsNext: true}))
	}
	return c.Diagnostics(ctx)
}

// appliedFacts returns what the model keeps of a new state. The API may have spelt a name its own
// way, and references may have either form, so it keeps the one that was asked for too.
func appliedFacts(ctx context.Context, s *session, t *trackedType, req ApplyRequest, state *wire.Encoded) model.Facts {
	result := facts(ctx, s, t, state, func(p *check.Program) *value.Value {
		if !p.Holds {
			return nil
		}
		asked := req.Config.Object(p.Tracked)
		if !req.Prior.IsNull() { // this configuration also has what ignore_changes leaves out
			asked = req.Planned.Object(p.Tracked)
			maps.DeleteFunc(asked, func(_ string, v any) bool { return !wire.WhollyKnown(v) })
		}
		return reify.Plan{Config: asked, Planned: state.Object(p.Tracked)}.Object(p.Shape, p.Tracked)
	})
	if result.References = nil; len(result.Objects) > 0 {
		result.Generated = generated(t.known()[0].Shape, req.Planned, state)
	}
	return result
}

// generated returns the top-level values that the API has chosen.
func generated(shape *value.Shape, planned, state *wire.Encoded) (values []string) {
	const longest = 512
	var names []string
	for name, packed := range planned.Attributes() {
		if field := shape.Field(name); msgpcode.IsExt(packed[0]) && field != nil && !field.Secret {
			names = append(names, name)
		}
	}
	for _, v := range state.Object(append(names, "id")) {
		if t := wire.Text(v); t != "" && len(t) <= longest {
			values = append(values, t)
		}
	}
	return values
}
