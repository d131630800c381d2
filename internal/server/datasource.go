package server

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
)

// readDataSource runs a data source's checks by path. It returns the context for the inner
// server, which runs those in its schema.
func (h *Host) readDataSource(ctx context.Context, typeName string, config *Encoded) (context.Context, []report.Diagnostic) {
	s := h.session()
	call := h.call(s, typeName, config)
	call.dataSource = true
	t := h.lookUp(s, typeName, true)
	call.collectNotRun(ctx, t.known(), true)
	for _, p := range t.declared {
		if p.front.ByPath() && call.Active(ctx) {
			call.checkConfig(ctx, p, false)
		}
	}
	return call.attach(ctx), append(call.Diagnostics(ctx), h.unknownTypes(ctx, s, false)...)
}
