package host

import (
	"bytes"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// recordPlan decides the plan's action, and steps the model with it. It also returns the values that
// the checks by path read.
func (p *PlanInProgress) recordPlan(ctx context.Context, resp PlanResponse) (reify.Proposal, model.Effects) {
	programs := p.known()
	if resp.Failed { // the checks still run, and other resources should not be blamed
		resp.Planned, resp.RequiresReplace = p.Proposed, nil
	}
	var names []string // all, for an update
	if p.action != model.Update || resp.RequiresReplace == nil && bytes.Equal(resp.Planned.Packed(), p.Prior.Packed()) {
		names = []string{}
		for _, program := range programs {
			names = append(names, program.Tracked...)
		}
		for _, program := range p.declared {
			if program.front.ByPath() {
				names = append(names, program.Reads...)
			}
		}
	}
	values := reify.Proposal{Config: p.Config.Object(names), Planned: resp.Planned.Object(names), Prior: p.Prior.Object(names), Legacy: resp.Legacy}
	if p.action == model.Update {
		p.action = p.actionOfUpdate(programs[0].Shape, &values, resp)
	}
	var planned model.Facts
	if p.action != model.Delete {
		planned = facts(ctx, p.session, p.trackedType, resp.Planned, func(program *check.Program) *value.Value {
			return values.Object(program.Shape, program.Tracked)
		})
	}
	found := p.session.Model.PlanMade(p.Record(), p.action, planned)
	p.noteGrowth(planned)
	p.session.Announce(eval.WillCreate, found.New, "")
	if p.action != model.NoChange {
		p.session.Announce(eval.WillGiveUp, found.Released, "")
		p.session.AnnounceReturns(eval.WillGiveUp, found.Returned)
		p.session.AnnounceContent(p.begin().Prior.Facts, planned)
		p.session.AnnounceChanges(eval.WillAlter, p.begin().Prior.Facts, planned)
	}
	if p.action == model.Update || p.action == model.Replace {
		// The old names count too, since a new one that is unknown may turn out the same.
		p.session.Announce(eval.WillChange, slices.Concat(planned.Objects, p.begin().Prior.Objects), p.Prior.ID())
	}
	return values, found
}

// actionOfUpdate says what Terraform will make of a plan with a prior state. It first
// discards what the SDK planned for ignored attributes, and then replaces the object
// only if a value that requires that still differs, or is write-only.
func (p *PlanInProgress) actionOfUpdate(shape *value.Shape, values *reify.Proposal, resp PlanResponse) model.Action {
	if values.Legacy {
		values.Planned, _ = reify.RevertIgnored(shape, values.Planned, values.Config, values.Prior).(map[string]any)
	}
	writeOnly := slices.ContainsFunc(resp.RequiresReplace, func(path *tftypes.AttributePath) bool {
		s, _ := partAt(shape, values.Planned, path)
		return s != nil && s.WriteOnly
	})
	replaces := slices.ContainsFunc(resp.RequiresReplace, func(path *tftypes.AttributePath) bool {
		s, planned := partAt(shape, values.Planned, path)
		_, prior := partAt(shape, values.Prior, path)
		return !reify.Equal(s, planned, prior)
	})
	switch {
	case writeOnly:
	case reify.Equal(shape, values.Planned, values.Prior):
		return model.NoChange
	case !replaces:
		return model.Update
	case values.Legacy && reify.Equal(shape, p.Proposed.Object(nil), values.Prior):
		return model.NoChange // under ignore_changes = all, even computed values are discarded
	}
	return model.Replace
}

// partAt follows a path as far as the first set. The value is nil if it is missing.
func partAt(s *value.Shape, v any, path *tftypes.AttributePath) (*value.Shape, any) {
	for _, step := range path.Steps() {
		entries, _ := v.(map[string]any)
		elems, _ := v.([]any)
		if v == value.Sentinel {
			break
		}
		switch step := step.(type) {
		case tftypes.AttributeName:
			s, v = s.Part(string(step)), entries[string(step)]
		case tftypes.ElementKeyString:
			s, v = s.Part(string(step)), entries[string(step)]
		case tftypes.ElementKeyInt:
			s, v = s.Part(""), nil
			if int(step) < len(elems) {
				v = elems[step]
			}
		default:
			return s, v
		}
	}
	return s, v
}
