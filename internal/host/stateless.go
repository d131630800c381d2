package host

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// This file runs the checks by path of what has a configuration but no state: data sources,
// ephemeral resources, actions and the provider block.

// CheckStateless runs the checks of a type. It returns the context for the inner server, which
// runs those in an SDK's schema.
func (h *Host) CheckStateless(ctx context.Context, typeName string, class settings.Class, config *wire.Encoded) (context.Context, []report.Diagnostic) {
	s := h.session()
	c := s.newCall(typeName, class, config)
	c.MayPrecedeDestroy = class == settings.DataSource
	s.checkByPath(ctx, c, eval.Subject{}, s.lookUp(typeName, class))
	return c.Attach(ctx), append(c.Diagnostics(ctx), h.unknownTypes(ctx, s, false)...)
}

// CheckInvocation runs the checks of an action that is about to be invoked, and so postpones none.
func (h *Host) CheckInvocation(ctx context.Context, typeName string, config *wire.Encoded) (context.Context, []report.Diagnostic) {
	s := h.session()
	c := s.newCall(typeName, settings.Action, config)
	s.checkByPath(ctx, c, eval.Subject{Final: true}, s.lookUp(typeName, settings.Action))
	return c.Attach(ctx), append(c.Diagnostics(ctx), h.unknownTypes(ctx, s, false)...)
}

func (s *servedSession) checkByPath(ctx context.Context, c *call.Call, subject eval.Subject, t *trackedType) {
	c.CollectNotRun(ctx, t.known(), model.Create, func(shape *value.Shape) *value.Value {
		names := shape.FieldNames()
		return reify.FromConfig.Object(shape, names, c.Configured(names))
	})
	for _, p := range t.declared {
		if p.front.ByPath() && c.Active(ctx) {
			s.checkConfig(ctx, c, subject, p)
		}
	}
}

func (s *servedSession) checkConfig(ctx context.Context, c *call.Call, subject eval.Subject, p declared) {
	if c.Class == settings.Action || c.Class == settings.Ephemeral { // they are checked again at apply, so their rules can wait
		subject.Programs = []*check.Program{p.Program}
	}
	c.Collect(ctx, s.evaluate(ctx, c, subject, p, func() *value.Value {
		return reify.FromConfig.Object(p.Shape, p.Reads, c.Configured(p.Reads))
	}))
}
