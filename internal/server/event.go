package server

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// This file runs what needs the planned change: quotas, and rules with On.

// firstPlan is what a replacement's second plan needs of its first.
type firstPlan struct {
	prior *Encoded
	// config is set if the rules have run, and findings are then their errors.
	config   []byte
	findings []outcome.Finding
}

// event is a change as its rules see it.
type event struct {
	action ledger.Action
	prior  *Encoded
	resp   planResponse
}

func (p *plan) actions() (on ledger.Action) {
	for _, program := range p.known() {
		on |= program.On
	}
	return on
}

func (p *plan) checkEvent(ctx context.Context, call *Call, resp planResponse) {
	needed := func(program declared) bool {
		return slices.ContainsFunc(program.Root.Parts, (*check.Check).NeedsChange)
	}
	if resp.Failed || !slices.ContainsFunc(p.declared, needed) || !call.Active(ctx) {
		return
	}
	e, first, faults := event{p.action, p.Prior, resp}, firstPlan{prior: p.Prior}, call.faults()
	switch on := p.actions(); {
	case on == 0:
	case p.action == ledger.Delete && p.session.Ledger.Applying():
		e.action = 0 // only the old object of a create_before_destroy is planned again at apply
	case p.second:
		first, _ = p.session.firstPlans.Take(p.token)
		if e.prior = first.prior; bytes.Equal(first.config, p.Config.packed()) {
			call.Collect(first.findings)
			e.action = 0
		} else if e.prior == nil {
			e.action = 0
		}
	case p.action == ledger.Create && on&(ledger.Create|ledger.Replace) != 0:
		e.action, e.prior = p.predecessor(ctx, call)
	case p.action == ledger.Replace && on&ledger.Replace != 0:
		// The rules must run now, since Terraform drops the second plan's warnings, but on
		// the new object, which this plan still mixes with the old one.
		idle := Standalone(p.session.Settings, p.name, "the resource is only planned again for its rules")
		e.resp = p.inner(idle.attach(ctx), planRequest{Type: p.name, Config: p.Config, Prior: null, Proposed: p.Config, Extra: true})
		if first.config = p.Config.packed(); e.resp.Failed {
			e.action, e.resp, first.config = 0, resp, nil
		}
	}
	before := len(call.findings)
	for _, program := range p.declared {
		if needed(program) {
			p.runEvent(ctx, call, program, e, faults)
		}
	}
	if p.actions()&ledger.Replace != 0 && !p.Prior.isNull() && p.action != ledger.Delete { // -replace gives no sign
		first.findings = slices.DeleteFunc(slices.Clone(call.findings[before:]), func(f outcome.Finding) bool { return !call.blocks(f) })
		p.session.firstPlans.Put(p.token, first)
	}
}

func (p *plan) runEvent(ctx context.Context, call *Call, program declared, e event, faults eval.Faults) {
	shape, names := program.Shape, program.Reads
	if program.On&e.action != 0 {
		names = shape.FieldNames()
	}
	names = append([]string{}, names...)
	change := &eval.Event{Change: check.Change{Action: e.action, ID: e.prior.id()}}
	if p.data != nil {
		change.DataWithout = func(hidden []*value.Value) (any, error) {
			request := DataRequest{Config: p.Config, Prior: cmp.Or(e.prior, null), Planned: e.resp.Planned, Private: e.resp.Private, Hidden: hidden}
			switch e.action {
			case ledger.Replace:
				request.Prior = null
			case ledger.Delete:
				request.Config, request.Planned = null, null
			}
			return p.data(request)
		}
	}
	subject := eval.Subject{Meta: call.host.meta(p.session, program.front), Event: change, Faulted: faults}
	call.Check(ctx, subject, program.Root, func() *value.Value {
		values := reify.Plan{Config: p.Config.Object(names), Planned: e.resp.Planned.Object(names), Legacy: e.resp.Legacy}
		change.Prior = reify.FromState.Object(shape, names, e.prior.Object(names))
		call.addSecrets(change.Prior.Secrets())
		if e.action == ledger.Delete {
			change.Configured = reify.FromState.Object(shape, names, nil)
			change.Planned = change.Configured
			return change.Prior
		}
		if e.action != ledger.Replace {
			if values.Prior = p.Prior.Object(names); values.Legacy && values.Prior != nil {
				values.Planned, _ = reify.RevertIgnored(shape, values.Planned, values.Config, values.Prior).(map[string]any)
			}
		}
		change.Configured, change.Planned = values.Object(shape, names), reify.FromState.Object(shape, names, values.Planned)
		return change.Configured
	})
}

// predecessor says what a plan with no prior state really is. A tainted resource is planned
// like a new one, and so is any replacement at apply.
func (p *plan) predecessor(ctx context.Context, call *Call) (ledger.Action, *Encoded) {
	if p.successor != (ledger.Successor{}) {
		if prior, ok := p.session.destroyed.Get(p.successor); ok {
			return ledger.Replace, prior
		}
		return 0, nil
	}
	// A state that looks like this resource, and is never planned, is this resource's.
	names := map[string]bool{}
	for _, o := range configFacts(ctx, p.session, p.trackedType, p.Proposed).Objects {
		names[o.Key()] = o.Names != nil
	}
	configured := scalars(p.Config)
	for key, state := range p.unplanned.All() {
		named := slices.ContainsFunc(stateFacts(ctx, p.session, p.trackedType, state).Objects, func(o ledger.Object) bool { return names[o.Key()] })
		stored := scalars(state)
		maps.DeleteFunc(stored, func(name string, _ []byte) bool { return configured[name] == nil })
		if !named && (len(stored) == 0 || !maps.EqualFunc(stored, configured, bytes.Equal)) {
			continue
		}
		planned := func() bool { _, ok := p.unplanned.Get(key); return !ok }
		if call.settle(ctx, planned, nil); !planned() {
			return ledger.Replace, state
		} else if named { // the name is another's for now, so the API would only object to that
			return 0, nil
		}
	}
	return ledger.Create, nil
}

// reportConflicts adds the findings between this resource and those planned before it.
func (p *plan) reportConflicts(ctx context.Context, call *Call, conflicts []ledger.Conflict, root func() *value.Value) {
	if len(conflicts) == 0 || !call.Active(ctx) {
		return
	}
	call.Reify(ctx, func() {
		root := root()
		call.addSecrets(root.Secrets())
		for _, conflict := range conflicts {
			if f := eval.ConflictFinding(conflict); !p.session.Settings.Skip.Covers(p.name, f.Check) {
				f.At, _ = root.Descend(f.Below)
				call.Collect([]outcome.Finding{f})
			}
		}
	})
}
