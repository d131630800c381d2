package server

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// validation is the provider's state during `terraform validate`, which never
// configures it. If the user opts in, it configures itself for the first
// resource; any earlier, and it would also do so before every real
// configuration.
type validation struct {
	block atomic.Pointer[Encoded]

	mu      sync.Mutex // held while configuring, so that other resources wait
	tried   bool
	session *session // nil if checks do not run
}

// configurer validates a provider block and configures the inner server with it.
type configurer func(ctx context.Context, block *Encoded) error

// validate tells the journal of the names that a configuration spells out, and runs
// checks on it if the user has opted in.
func (h *Host) validate(ctx context.Context, typeName string, class settings.Class, config *Encoded, inner configurer) []report.Diagnostic {
	t := h.lookUp(h.session(), typeName, class)
	if h.configured.Load() != nil { // a plan or read follows, and does better
		return nil
	}
	s, diags := h.validationSession(ctx, inner)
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
	call := h.call(s, typeName, config)
	call.class = class
	for _, p := range t.declared {
		call.checkConfig(ctx, p, true)
	}
	return append(diags, call.Diagnostics(ctx)...)
}

func (c *Call) checkConfig(ctx context.Context, p declared, stateless bool) {
	subject := eval.Subject{Stateless: stateless}
	if c.class == settings.Action || c.class == settings.Ephemeral { // they are checked again at apply, so their rules can wait
		subject.Programs = []*check.Program{p.Program}
	}
	c.Collect(ctx, c.evaluateDeclared(ctx, subject, p, func() *value.Value {
		return reify.FromConfig.Object(p.Shape, p.Reads, c.config.Object(p.Reads))
	}))
}

// validationSession returns the session to check in, if any. Only the first
// call returns diagnostics.
func (h *Host) validationSession(ctx context.Context, inner configurer) (*session, []report.Diagnostic) {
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
	next, diags, err := h.newSession(ctx, block, false, func(ctx context.Context) error {
		if !whollyKnown(block.Object(nil)) {
			return errors.New("its block has a value that is not known during validation, such as a variable")
		}
		return inner(ctx, block)
	})
	if err != nil {
		return nil, []report.Diagnostic{report.CannotValidate(err.Error(), next.secrets())}
	}
	for i, d := range diags { // they go out with a resource's response
		if strings.HasPrefix(d.Detail, "Attribute:") {
			diags[i].Path, diags[i].Detail = nil, "In the provider block.\n"+d.Detail
		}
	}
	v.session = next
	return next, diags
}

func emptyBlock(shape *value.Shape) *Encoded {
	object := map[string]any{}
	for _, field := range shape.Fields {
		if object[field.Name] = nil; field.Block && field.Kind != value.Object {
			object[field.Name] = []any{}
		}
	}
	packed, _ := msgpack.Marshal(object) // nulls and empty lists always encode
	return &Encoded{MsgPack: packed}
}
