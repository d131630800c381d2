package server

import (
	"bytes"
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// record decides the plan's action, and enters its planned values in the ledger.
// It returns the values that the ledger and the checks by path read.
func (p *plan) record(ctx context.Context, call *Call, resp planResponse) reify.Plan {
	programs := p.known()
	if resp.Failed { // the checks still run, and other resources should not be blamed
		resp.Planned, resp.RequiresReplace = p.Proposed, nil
	}
	var names []string // all, for an update
	if p.action != ledger.Update || bytes.Equal(resp.Planned.packed(), p.Prior.packed()) {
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
	values := reify.Plan{Config: p.Config.Object(names), Planned: resp.Planned.Object(names), Prior: p.Prior.Object(names), Legacy: resp.Legacy}
	if p.action == ledger.Update {
		p.action = p.actionOfUpdate(programs[0].Shape, &values, resp)
	}
	var planned ledger.Facts
	if p.action != ledger.Delete {
		planned = facts(ctx, p.session, p.trackedType, resp.Planned, func(program *check.Program) *value.Value {
			return values.Object(program.Shape, program.Tracked)
		})
	}
	added, conflicts := p.session.Ledger.Plan(p.change, p.action, planned)
	p.session.Announce(eval.Planned, added, "")
	if p.action == ledger.Update || p.action == ledger.Replace {
		p.session.Announce(eval.Changing, planned.Objects, p.id())
	}
	p.reportConflicts(ctx, call, conflicts, func() *value.Value {
		return reify.FromState.Object(programs[0].Shape, programs[0].Shape.FieldNames(), p.Config.Object(nil))
	})
	return values
}

// actionOfUpdate says what Terraform will make of a plan with a prior state. It first
// discards what the SDK planned for ignored attributes, and then replaces the object
// only if a value that requires that still differs.
func (p *plan) actionOfUpdate(shape *value.Shape, values *reify.Plan, resp planResponse) ledger.Action {
	if values.Legacy {
		values.Planned, _ = reify.RevertIgnored(shape, values.Planned, values.Config, values.Prior).(map[string]any)
	}
	replaces := slices.ContainsFunc(resp.RequiresReplace, func(path *tftypes.AttributePath) bool {
		s, planned := partAt(shape, values.Planned, path)
		_, prior := partAt(shape, values.Prior, path)
		return !reify.Equal(s, planned, prior)
	})
	switch {
	case reify.Equal(shape, values.Planned, values.Prior):
		return 0
	case !replaces:
		return ledger.Update
	case values.Legacy && reify.Equal(shape, p.Proposed.Object(nil), values.Prior):
		return 0 // under ignore_changes = all, even computed values are discarded
	}
	return ledger.Replace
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
			if s, v = s.Part(""), nil; int(step) < len(elems) {
				v = elems[step]
			}
		default:
			return s, v
		}
	}
	return s, v
}
