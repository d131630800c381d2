package host

import (
	"context"
	"maps"

	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/wire"
)

// This file reads what the model keeps of a resource.

// stateOf returns a state as the model takes it. The state may be null.
func (t *trackedType) stateOf(ctx context.Context, s *servedSession, state *wire.Encoded) model.State {
	if state.IsNull() {
		return model.State{Type: t.name}
	}
	known := model.State{Type: t.name, Identity: wire.KeyOf(state), Facts: model.Facts{ID: state.ID()}}
	if s.Idle() {
		return known
	}
	s.noteSeen(t, settings.Resource, state, true)
	known.Facts = heldFacts(ctx, s, t, state, reify.FromState)
	// A hidden type's facts are read later, once a chain has shown its program.
	if t.actions()&model.Replace != 0 || t.hidden && t.known() == nil {
		known.Whole = state.Packed()
	}
	if t.actions()&(model.Create|model.Replace) != 0 {
		known.Traits = wire.TraitsOf(state)
	}
	return known
}

// configFacts adds the defaults that the schema knows of.
func configFacts(ctx context.Context, s *servedSession, t *trackedType, config *wire.Encoded) model.Facts {
	return heldFacts(ctx, s, t, config, reify.FromConfig)
}

// heldFacts leaves out references, which count only in a plan.
func heldFacts(ctx context.Context, s *servedSession, t *trackedType, state *wire.Encoded, source reify.Source) model.Facts {
	all := facts(ctx, s, t, state, func(p *check.Program) *value.Value {
		if !p.Holds || state.IsNull() {
			return nil
		}
		return source.Object(p.Shape, p.Tracked, state.Object(append([]string{}, p.Tracked...)))
	})
	all.References = nil
	return all
}

// facts returns what the model keeps of a state, from the values that read builds.
func facts(ctx context.Context, s *servedSession, t *trackedType, state *wire.Encoded, read func(*check.Program) *value.Value) model.Facts {
	all := model.Facts{ID: state.ID()}
	skipped := func(check string) bool { return s.Settings.Skip.For(settings.Resource).Covers(t.name, check) }
	for _, p := range t.known() {
		panics.Catch(ctx, func() []outcome.Finding { // a panic in the schema's functions is the checks' to report
			if p.Tracks == "" {
				return nil
			}
			if root := read(p); root != nil {
				s.Secrets.Add(root.Secrets())
				s.NoteForms(root)
				eval.AddFacts(&all, p, root, skipped)
			}
			return nil
		})
	}
	return all
}

// appliedFacts returns what the model keeps of a new state. The API may have spelt a name its own
// way, and references may have either form, so it keeps the one that was asked for too.
func appliedFacts(ctx context.Context, s *servedSession, t *trackedType, req ApplyRequest, state *wire.Encoded) model.Facts {
	result := facts(ctx, s, t, state, func(p *check.Program) *value.Value {
		if !p.Holds {
			return nil
		}
		asked := req.Config.Object(p.Tracked)
		if !req.Prior.IsNull() { // this configuration also has what ignore_changes leaves out
			asked = req.Planned.Object(p.Tracked)
			maps.DeleteFunc(asked, func(_ string, v any) bool { return !wire.WhollyKnown(v) })
		}
		return reify.Proposal{Config: asked, Planned: state.Object(p.Tracked)}.Object(p.Shape, p.Tracked)
	})
	result.References = nil
	if len(result.Objects) > 0 {
		result.Generated = generated(t.known()[0].Shape, req.Planned, state)
	}
	return result
}

// generated returns the top-level values that the API has chosen.
func generated(shape *value.Shape, planned, state *wire.Encoded) (values []string) {
	const longest = 512
	var names []string
	for name, packed := range planned.Attributes() {
		if field := shape.Field(name); msgpcode.IsExt(packed[0]) && field != nil && !field.Secret {
			names = append(names, name)
		}
	}
	for _, v := range state.Object(append(names, "id")) {
		if t := wire.Text(v); t != "" && len(t) <= longest {
			values = append(values, t)
		}
	}
	return values
}
