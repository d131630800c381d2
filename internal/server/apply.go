package server

import (
	"context"

	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

type applyRequest struct {
	Type                   string
	Config, Prior, Planned *Encoded
	Private                []byte
}

// apply calls the inner server, which returns the new state, and tells the ledger.
func (h *Host) apply(ctx context.Context, req applyRequest, inner func(private []byte) (state *Encoded, failed bool)) {
	defer h.activity.begin()()
	s := h.session()
	t := h.lookUp(s, req.Type, false)
	m, private := takeMark(req.Private)
	deleting := req.Planned.isNull()
	replacing := deleting && m.Successor != nil
	if replacing { // already, as other resources are planned meanwhile
		s.Ledger.AwaitSuccessor(req.Type, *m.Successor, 1)
		if t.keepsStates() {
			s.destroyed.Put(*m.Successor, req.Prior)
		}
	}
	var change *ledger.Change
	if planned, ok := s.plans.Load(m.Token); ok && !deleting { // a delete's mark is from another process
		change, _ = planned.(*ledger.Change)
	} else if req.Prior.isNull() || s.idle() {
		change = s.Ledger.Begin(req.Type, nil)
	} else {
		change = s.Ledger.Begin(req.Type, new(stateFacts(ctx, s, t, req.Prior)))
	}
	t.forget(req.Prior)
	s.Ledger.StartApply(change)

	state, failed := inner(private)
	s.SetFailed(false)
	if req.Prior.isNull() {
		s.findSuccessor(req.Type, req.Config, true)
	}
	if failed && replacing {
		s.Ledger.AwaitSuccessor(req.Type, *m.Successor, -1)
	}
	if failed || s.idle() {
		return
	}
	var result ledger.Facts
	if !deleting {
		result = facts(ctx, s, t, state, func(p *check.Program) *value.Value {
			if !p.Holds {
				return nil
			}
			root := reify.FromState.Object(p.Shape, p.Tracked, state.Object(p.Tracked))
			s.Secrets.Add(root.Secrets())
			// The API may have spelt a name its own way, and references may have either form.
			return reify.Plan{Config: req.Config.Object(p.Tracked), Planned: state.Object(p.Tracked)}.Object(p.Shape, p.Tracked)
		})
	}
	if len(result.Objects) > 0 {
		result.Generated = generated(t.known()[0].Shape, req.Planned, state)
	}
	s.Ledger.Apply(change, result)
	if req.Prior.isNull() {
		s.Announce(eval.Created, result.Objects, result.ID)
	}
	s.Announce(eval.Changed, result.Objects, result.ID)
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
