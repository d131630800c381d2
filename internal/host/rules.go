package host

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// This file runs the rules with On.

// change is a change as its rules see it.
type change struct {
	action        model.Action
	config, prior *wire.Encoded
	// resp has the planned state. It is empty if no new object is known, as in a delete.
	resp PlanResponse
	// values returns the named attributes of the new object.
	values func(shape *value.Shape, names []string) reify.Proposal
	// deleteIsNext means that the rules run in the request to delete the object.
	deleteIsNext bool
	// later leaves the rules for the gate.
	later bool
}

// checkRules runs the rules about the plan's action. It returns the mark's RulesPassed.
func (p *PlanInProgress) checkRules(ctx context.Context, c *call.Call, resp PlanResponse) (rulesPassed string) {
	var ch change
	switch start := p.begin(); {
	case p.actions() == 0:
		return ""
	case p.action == model.Delete:
		ch = change{action: model.Delete, prior: p.Prior}
		if !start.Refreshed {
			ch.prior = p.freshPrior(ctx)
		}
		if ch.prior.IsNull() {
			return ""
		}
	case p.second:
		if start.Prior.Whole == nil || p.mark.RulesPassed == wire.HashOfConfig(p.Config) {
			return ""
		}
		ch = p.change(model.Replace, &wire.Encoded{MsgPack: start.Prior.Whole}, resp)
	case p.destroyed.Exists():
		ch = p.change(model.Replace, &wire.Encoded{MsgPack: p.destroyed.Whole}, resp)
	case p.action == model.Create:
		p.checkCreate(ctx, c, resp)
		return ""
	case p.action == model.Replace && p.actions()&model.Replace != 0:
		return p.checkReplacement(ctx, c)
	default:
		ch = p.change(p.action, p.Prior, resp)
	}
	c.Collect(ctx, p.runRules(ctx, p.session, c, ch))
	return ""
}

// change returns the change from a prior state to the object that resp plans.
func (p *PlanInProgress) change(action model.Action, prior *wire.Encoded, resp PlanResponse) change {
	ch := change{action: action, config: p.Config, prior: prior, resp: resp}
	ch.values = func(shape *value.Shape, names []string) reify.Proposal {
		if action == model.Replace {
			return p.values(shape, names, resp, wire.Null)
		}
		return p.values(shape, names, resp, p.Prior)
	}
	return ch
}

// freshPrior returns the state of a resource to delete that Terraform has not had this process read. That
// is null if the object is gone. If it cannot be read in time, the plan judges the stored state, and the
// gate reads again.
func (p *PlanInProgress) freshPrior(ctx context.Context) *wire.Encoded {
	s := p.session
	if !s.ServesTerraform || p.rulesBeforeDelete(p.call, model.Delete) == nil {
		return p.Prior
	}
	ctx, cancel := context.WithTimeout(ctx, s.Settings.Timeout)
	defer cancel()
	fresh := s.host.inner.Read(ctx, ReadRequest{Type: p.name, State: p.Prior, Identity: p.Identity, ProviderMeta: p.ProviderMeta, Private: p.Private})
	if fresh.Err != nil || ctx.Err() != nil {
		return p.Prior
	}
	return fresh.State
}

// checkReplacement runs the rules in the first plan of a replacement, since Terraform drops the second
// plan's warnings. They must judge the new object, which this plan still mixes with the old one.
func (p *PlanInProgress) checkReplacement(ctx context.Context, c *call.Call) (rulesPassed string) {
	idle := call.Standalone(p.session.Settings, p.name, false, "the resource is only planned again for its rules")
	fresh := p.session.host.inner.PlanNew(idle.Attach(ctx), p.name, p.Config, p.ProviderMeta)
	if fresh.Failed {
		return ""
	}
	// A fault keeps some rules from running, and may be in a value that the new object will not get.
	faulted := len(c.Faults()) > 0
	findings := p.runRules(ctx, p.session, c, p.change(model.Replace, p.Prior, fresh))
	c.Collect(ctx, findings)
	if faulted || slices.ContainsFunc(findings, c.Rejects) {
		return ""
	}
	return wire.HashOfConfig(p.Config)
}

// checkCreate runs the rules of a plan with no prior state, which a tainted resource has too. If an
// unplanned state looks like the resource, that may be its predecessor.
func (p *PlanInProgress) checkCreate(ctx context.Context, c *call.Call, resp PlanResponse) {
	s, create := p.session, p.change(model.Create, wire.Null, resp)
	old, found := model.Predecessor{}, false
	if !p.MayDefer { // the instances of an unknown count are read, and never planned
		old, found = s.Model.TakePredecessor(p.Record(), wire.TraitsOf(p.Config))
	}
	if !found {
		c.Collect(ctx, p.runRules(ctx, s, c, create))
		return
	}
	p.tainted = old.State
	ifTainted := p.runRules(ctx, s, c, p.change(model.Replace, &wire.Encoded{MsgPack: old.State.Whole}, resp))
	var ifNew []outcome.Finding
	if p.actions()&model.Create != 0 {
		// A tainted object is destroyed before its successor's plan, so at the gate the resource is new.
		later := create
		later.later = true
		c.AddProvisional(p.runRules(ctx, s, c, later))
		if !old.SameName { // while another resource has the name, the API would only object to that
			ifNew = p.runRules(ctx, s, c, create)
		}
	}
	findings := s.NewOrTainted(p.Record(), old.Record, ifNew, ifTainted)
	for i := range findings {
		findings[i].Provisional = false
	}
	c.Collect(ctx, findings)
}

// values returns the named attributes as Terraform will take them from the plan.
func (p *PlanInProgress) values(shape *value.Shape, names []string, resp PlanResponse, prior *wire.Encoded) reify.Proposal {
	values := reify.Proposal{Config: p.Config.Object(names), Planned: resp.Planned.Object(names), Prior: prior.Object(names), Legacy: resp.Legacy}
	if values.Legacy && values.Prior != nil {
		values.Planned, _ = reify.RevertIgnored(shape, values.Planned, values.Config, values.Prior).(map[string]any)
	}
	return values
}

// runRules returns the findings of the type's rules on a change.
func (t *trackedType) runRules(ctx context.Context, s *servedSession, c *call.Call, ch change) (findings []outcome.Finding) {
	for _, program := range t.declared {
		if program.On == 0 {
			continue
		}
		shape, names := program.Shape, []string{}
		if program.On&ch.action != 0 {
			names = shape.FieldNames()
		}
		event := &eval.Event{Change: check.Change{Action: ch.action, ID: ch.prior.ID()}, DeleteIsNext: ch.deleteIsNext}
		event.ReadModelWithout = ch.modelWithout(t.readModel)
		if t.data != nil {
			event.DataWithout = func(hidden []*value.Value) (any, error) { return t.data(ch.dataRequest(hidden)) }
		}
		subject := eval.Subject{Stage: check.OfChange, Event: event, Later: ch.later}
		if ch.deleteIsNext {
			subject.Final, subject.Required, subject.AtStake = true, true, outcome.ByRule
		}
		findings = append(findings, s.evaluate(ctx, c, subject, program, func() *value.Value {
			event.Prior = reify.FromState.Object(shape, names, ch.prior.Object(names))
			c.NotePrior(event.Prior)
			if ch.values == nil {
				event.Configured = reify.FromState.Object(shape, names, nil)
				event.Planned = event.Configured
				return event.Prior
			}
			values := ch.values(shape, names)
			event.Configured, event.Planned = values.Object(shape, names), reify.FromState.Object(shape, names, values.Planned)
			return event.Configured
		})...)
	}
	return findings
}

func (c change) dataRequest(hidden []*value.Value) DataRequest {
	request := DataRequest{Config: c.config, Prior: c.prior, Planned: c.resp.Planned, Private: c.resp.Private, Hidden: hidden}
	if c.values == nil {
		request.Config, request.Planned = wire.Null, wire.Null
	} else if c.action == model.Replace {
		request.Prior = wire.Null
	}
	return request
}
