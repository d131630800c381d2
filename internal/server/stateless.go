package server

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// This file runs the checks by path of what has a configuration but no state: data sources,
// ephemeral resources, actions and the provider block.

// checkStateless runs the checks of a type. It returns the context for the inner server, which
// runs those in an SDK's schema.
func (h *Host) checkStateless(ctx context.Context, typeName string, class settings.Class, config *Encoded) (context.Context, []report.Diagnostic) {
	s := h.session()
	call := h.call(s, typeName, config)
	call.class = class
	t := h.lookUp(s, typeName, class)
	call.collectNotRun(ctx, t.known(), model.Create, call.readConfig)
	call.checkConfigByPath(ctx, t)
	return call.attach(ctx), append(call.Diagnostics(ctx), h.unknownTypes(ctx, s, false)...)
}

// checkProviderBlock runs once the inner server is configured, and so has a client.
func (c *Call) checkProviderBlock(ctx context.Context) {
	t := c.host.lookUp(c.session(), settings.ProviderType, settings.Provider)
	c.collectNotRun(ctx, t.known(), model.Create, c.readConfig)
	c.checkConfigByPath(ctx, t)
}

func (c *Call) readConfig(shape *value.Shape) *value.Value {
	names := shape.FieldNames()
	return reify.FromConfig.Object(shape, names, c.config.Object(names))
}

func (c *Call) checkConfigByPath(ctx context.Context, t *trackedType) {
	for _, p := range t.declared {
		if p.front.ByPath() && c.Active(ctx) {
			c.checkConfig(ctx, p, false)
		}
	}
}
