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
	values func(shape *value.Shape, names []string) reify.Plan
	// deleteIsNext means that the rules run in the request to delete the object.
	deleteIsNext bool
}

// checkRules runs the rules about the plan's action. It returns the mark's RulesPassed.
func (p *Planning) checkRules(ctx context.Context, c *call.Call, resp PlanResponse, faults eval.Faults) (rulesPassed string) {
	run := func(ctx context.Context, action model.Action, prior *wire.Encoded, resp PlanResponse) []outcome.Finding {
		return p.runRules(ctx, p.session, c, faults, change{
			action: action, config: p.Config, prior: prior, resp: resp,
			values: func(shape *value.Shape, names []string) reify.Plan {
				if action == model.Replace {
					return p.values(shape, names, resp, wire.Null)
				}
				return p.values(shape, names, resp, p.Prior)
			},
		})
	}
	switch start := p.begin(); {
	case p.actions() == 0:
	case p.action == model.Delete:
		prior := p.Prior
		if !start.Refreshed {
			prior = p.freshState(ctx, p.session, c, model.Delete, ReadRequest{Type: p.name, State: prior, Identity: p.Identity, ProviderMeta: p.ProviderMeta, Private: p.Private})
		}
		if !prior.IsNull() {
			c.Collect(ctx, p.runRules(ctx, p.session, c, faults, change{action: model.Delete, prior: prior}))
		}
	case p.second:
		if start.Prior.Whole != nil && p.mark.RulesPassed != wire.HashOfConfig(p.Config) {
			c.Collect(ctx, run(ctx, model.Replace, &wire.Encoded{MsgPack: start.Prior.Whole}, resp))
		}
	case p.destroyed.Exists():
		c.Collect(ctx, run(ctx, model.Replace, &wire.Encoded{MsgPack: p.destroyed.Whole}, resp))
	case p.action == model.Create:
		p.checkCreate(ctx, c, func(ctx context.Context, action model.Action, prior *wire.Encoded) []outcome.Finding {
			return run(ctx, action, prior, resp)
		})
	case p.action == model.Replace && p.actions()&model.Replace != 0:
		// The rules must run now, since Terraform drops the second plan's warnings, but on the new
		// object, which this plan still mixes with the old one.
		idle := call.Standalone(p.session.Settings, p.name, false, "the resource is only planned again for its rules")
		fresh := p.session.host.inner.PlanNew(idle.Attach(ctx), p.name, p.Config, p.ProviderMeta)
		if fresh.Failed {
			return ""
		}
		findings := run(ctx, model.Replace, p.Prior, fresh)
		c.Collect(ctx, findings)
		// A fault has kept some rules from running, and may be in a value that the new object will not get.
		if len(faults) == 0 && !slices.ContainsFunc(findings, c.Rejects) {
			return wire.HashOfConfig(p.Config)
		}
	default:
		c.Collect(ctx, run(ctx, p.action, p.Prior, resp))
	}
	return ""
}

// checkCreate runs the rules of a plan with no prior state, which a tainted resource has too. If an
// unplanned state looks like the resource, that may be its predecessor. An objection that holds in
// only one of the two cases is then an open question: a state that does get planned was another's.
func (p *Planning) checkCreate(ctx context.Context, c *call.Call, run func(context.Context, model.Action, *wire.Encoded) []outcome.Finding) {
	m := p.session.Model
	old, found := model.Predecessor{}, false
	if !p.MayDefer { // the instances of an unknown count are read, and never planned
		old, found = m.TakePredecessor(p.Record(), wire.TraitsOf(p.Config))
	}
	if !found {
		c.Collect(ctx, run(ctx, model.Create, wire.Null))
		return
	}
	ifTainted := run(ctx, model.Replace, &wire.Encoded{MsgPack: old.State.Whole})
	// While another resource has the name, the API would only object to that. The rules then run at apply.
	var ifNew []outcome.Finding
	if !old.SameName && p.actions()&model.Create != 0 {
		ifNew = run(ctx, model.Create, wire.Null)
	}
	objects := func(findings []outcome.Finding) bool { return outcome.Only(outcome.Rejected, findings) != nil }
	if !objects(ifTainted) && !objects(ifNew) {
		c.Collect(ctx, append(ifTainted, ifNew...))
		return
	}
	c.Collect(ctx, []outcome.Finding{{Kind: outcome.Pending, Question: &outcome.Question{
		Look: func(ctx context.Context, _ outcome.Finding, last bool) (stands []outcome.Finding, open bool) {
			switch {
			case m.Phase(p.Record()) >= model.Applying:
				return nil, false
			case m.Phase(old.Record) != model.InState:
				if ifNew, open = lookAt(ctx, ifNew, last); open {
					return nil, true
				}
				return ifNew, false
			case last:
				return lookAt(ctx, ifTainted, last)
			}
			return nil, true
		},
	}}})
}

// lookAt returns the findings, with what has come of each question that is now closed in its place.
func lookAt(ctx context.Context, findings []outcome.Finding, last bool) (all []outcome.Finding, anyOpen bool) {
	for _, f := range findings {
		stands := []outcome.Finding{f}
		if f.Question != nil {
			if closed, open := f.Question.Look(ctx, f, last); open {
				anyOpen = true
			} else {
				stands = closed
			}
		}
		all = append(all, stands...)
	}
	return all, anyOpen
}

// values returns the named attributes as Terraform will take them from the plan.
func (p *Planning) values(shape *value.Shape, names []string, resp PlanResponse, prior *wire.Encoded) reify.Plan {
	values := reify.Plan{Config: p.Config.Object(names), Planned: resp.Planned.Object(names), Prior: prior.Object(names), Legacy: resp.Legacy}
	if values.Legacy && values.Prior != nil {
		values.Planned, _ = reify.RevertIgnored(shape, values.Planned, values.Config, values.Prior).(map[string]any)
	}
	return values
}

// runRules returns the findings of the type's rules on a change.
func (t *trackedType) runRules(ctx context.Context, s *session, c *call.Call, faults eval.Faults, ch change) (findings []outcome.Finding) {
	for _, program := range t.declared {
		if program.On == 0 {
			continue
		}
		shape, names := program.Shape, []string{}
		if program.On&ch.action != 0 {
			names = shape.FieldNames()
		}
		event := &eval.Event{
			Change:       check.Change{Action: ch.action, ID: ch.prior.ID()},
			DeleteIsNext: ch.deleteIsNext, OnlyGuards: ch.deleteIsNext && ch.action == model.Replace,
		}
		event.ReadModelWithout = ch.modelWithout(t.readModel)
		if t.data != nil {
			event.DataWithout = func(hidden []*value.Value) (any, error) { return t.data(ch.dataRequest(hidden)) }
		}
		subject := eval.Subject{Stage: check.OfChange, Event: event, Faulted: faults}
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

// freshState returns the state that rules about a delete must judge, if Terraform has not had this
// process read it. That is null if the object is gone, and the stored one if it cannot be read.
func (t *trackedType) freshState(ctx context.Context, s *session, c *call.Call, action model.Action, req ReadRequest) *wire.Encoded {
	stored := req.State
	due := func(part *check.Check) bool {
		return part.Op == check.OpRule && part.Rule.Empty == nil && (part.Rule.IsGuard() || part.Rule.On&action&model.Delete != 0) && !c.Skips().Covers(t.name, part.Name)
	}
	if !s.ServesTerraform || !slices.ContainsFunc(t.declared, func(p declared) bool { return slices.ContainsFunc(p.Root.Parts, due) }) {
		return stored
	}
	ctx, cancel := context.WithTimeout(ctx, s.Settings.Timeout)
	defer cancel()
	if fresh := s.host.inner.Read(ctx, req); fresh.Err == nil {
		return fresh.State
	}
	return stored
}
