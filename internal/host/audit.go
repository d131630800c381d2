package host

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/audit"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// This file tells an audit what the API has done.

// auditedTypes returns the checks of all fronts. It can be slow.
func (s *servedSession) auditedTypes() (all []audit.Type) {
	for _, front := range s.host.fronts() {
		for place, tree := range front.Trees() {
			program := func() *check.Program {
				key := describe.KeyAt(place)
				t, _ := front.Type(key.Name, key.Class)
				return t.Program
			}
			if tree != nil {
				all = append(all, audit.Type{Place: place, Tree: tree, ByPath: front.ByPath(), Program: program, Meta: s.metaFor(front)})
			}
		}
	}
	return all
}

func (s *servedSession) metaFor(front Front) func(context.Context) any {
	return func(ctx context.Context) any {
		client, _ := s.meta(ctx, front)
		return client
	}
}

// probe follows a change that the API has accepted.
func (a *ApplyInProgress) probe(ctx context.Context, result model.Facts) []report.Diagnostic {
	probes := audit.AfterChange(a.call, a.action)
	probes.Objects(ctx, a.session.auditedKinds(), a.prior.Facts, result)
	if a.action != model.Delete {
		a.session.probeReferences(ctx, probes, a.trackedType, a.Config, func(p *check.Program) *value.Value {
			return reify.Proposal{Config: a.Config.Object(p.Tracked), Planned: a.Planned.Object(p.Tracked)}.Object(p.Shape, p.Tracked)
		})
	}
	return probes.Write()
}

// EndStateless follows the inner server's answer about a data source, an ephemeral resource or an action.
// ctx is the one that CheckStateless or CheckInvocation has returned.
func (h *Host) EndStateless(ctx context.Context, config *wire.Encoded, failed bool) []report.Diagnostic {
	s, c := h.session(), call.Of(ctx)
	if !s.Audits() {
		return nil
	}
	t := s.lookUp(c.Type, c.Class)
	if t.known() == nil {
		return nil
	}
	diags := audit.NoteUse(c, failed)
	if failed {
		return diags
	}
	probes := audit.AfterUse(c)
	s.probeReferences(call.Detach(ctx), probes, t, config, func(p *check.Program) *value.Value {
		return reify.FromConfig.Object(p.Shape, p.Tracked, config.Object(p.Tracked))
	})
	return append(diags, probes.Write()...)
}

func (s *servedSession) probeReferences(ctx context.Context, probes *audit.Probes, t *trackedType, config *wire.Encoded, read func(*check.Program) *value.Value) {
	references := facts(ctx, s, t, config, read).References
	for _, p := range t.declared {
		probes.References(ctx, p.Program, s.metaFor(p.front), references)
	}
}
