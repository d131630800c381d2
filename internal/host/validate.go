package host

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// validation is the provider's state during `terraform validate`, which never
// configures it. If the user opts in, it configures itself for the first
// resource; any earlier, and it would also do so before every real
// configuration.
type validation struct {
	block atomic.Pointer[wire.Encoded]

	mu      sync.Mutex // held while configuring, so that other resources wait
	tried   bool
	session *servedSession // nil if checks do not run
}

// EndValidateBlock follows the inner server's validation of the provider block. The host keeps the
// block, in case the user has opted in to checks during validation.
func (h *Host) EndValidateBlock(ctx context.Context, v *ValidateInProgress, block *wire.Encoded, failed bool) (diags []report.Diagnostic) {
	h.validation.block.Store(block)
	if !failed {
		diags = v.idle(ctx, settings.ProviderType, settings.Provider)
	}
	return append(diags, h.validateBlock(block)...)
}

// EndValidate follows the inner server's validation of a type's configuration.
func (h *Host) EndValidate(ctx context.Context, v *ValidateInProgress, typeName string, class settings.Class, config *wire.Encoded, failed bool) []report.Diagnostic {
	h.provider.Routed.Store(true)
	if failed {
		return nil
	}
	return append(v.idle(ctx, typeName, class), h.validate(ctx, typeName, class, config)...)
}

// validate tells the journal of the names that a configuration spells out, and runs
// checks on it if the user has opted in.
func (h *Host) validate(ctx context.Context, typeName string, class settings.Class, config *wire.Encoded) []report.Diagnostic {
	t := h.session().lookUp(typeName, class)
	if h.configured.Load() != nil { // a plan or read follows, and does better
		return nil
	}
	s, diags := h.validationSession(ctx)
	if class == settings.Resource && t.known() != nil {
		literal := configFacts(ctx, h.session(), t, config)
		h.session().Announce(eval.LiteralInConfig, literal.Objects, "")
		if s != nil {
			s.Model.PlanBegun(flight.Now(), model.State{Type: typeName}, literal)
		}
	}
	if s == nil {
		return diags
	}
	c := s.newCall(typeName, class, config)
	for _, p := range t.declared {
		s.checkConfig(ctx, c, eval.Subject{Stateless: true}, p)
	}
	return append(diags, c.Diagnostics(ctx)...)
}

// validationSession returns the session to check in, if any. Only the first
// call returns diagnostics.
func (h *Host) validationSession(ctx context.Context) (*servedSession, []report.Diagnostic) {
	v := &h.validation
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.tried {
		return v.session, nil
	}
	v.tried = true
	block := v.block.Load()
	resolved, err := h.settings(ctx, block)
	if block == nil && (resolved.Validate || slices.ContainsFunc(h.fronts(), Front.Binds)) { // Terraform does not send an empty one
		block = emptyBlock(h.block())
		resolved, err = h.settings(ctx, block)
	}
	h.session().Journal = h.journalFor(resolved)
	h.session().Journal.ValidationBegun()
	switch wanted := resolved.Validate && resolved.Mode != settings.Off; {
	case err == nil && !wanted || !h.hasChecks():
		return nil, nil
	case err != nil:
		return nil, []report.Diagnostic{report.BadSettings(err, h.secretsOf(ctx, block))}
	}
	innerCtx, configuring := h.BeginConfigure(ctx, block, "")
	err = errors.New("its block has a value that is not known during validation, such as a variable")
	if wire.WhollyKnown(block.Object(nil)) {
		err = h.inner.Configure(innerCtx, h.InnerBlock(block))
	}
	diags, next := h.checkBlock(ctx, configuring, err), configuring.session()
	if err != nil {
		return nil, []report.Diagnostic{report.CannotValidate(err.Error(), next.BlockSecrets())}
	}
	for i, d := range diags { // they go out with a resource's response
		if strings.HasPrefix(d.Detail, "Attribute:") {
			diags[i].Path, diags[i].Detail = nil, "In the provider block.\n"+d.Detail
		}
	}
	v.session = next
	return next, diags
}

func emptyBlock(shape *value.Shape) *wire.Encoded {
	object := map[string]any{}
	for _, field := range shape.Fields {
		object[field.Name] = nil
		if field.Block && field.Type != value.Object {
			object[field.Name] = []any{}
		}
	}
	packed, _ := msgpack.Marshal(object) // nulls and empty lists always encode
	return &wire.Encoded{MsgPack: packed}
}
