package host

import (
	"context"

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
func (t *trackedType) stateOf(ctx context.Context, s *session, state *wire.Encoded) model.State {
	if state.IsNull() {
		return model.State{Type: t.name}
	}
	known := model.State{Type: t.name, Identity: wire.KeyOf(state), Facts: model.Facts{ID: state.ID()}}
	if s.Idle() {
		return known
	}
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
func configFacts(ctx context.Context, s *session, t *trackedType, config *wire.Encoded) model.Facts {
	return heldFacts(ctx, s, t, config, reify.FromConfig)
}

// heldFacts leaves out references, which count only in a plan.
func heldFacts(ctx context.Context, s *session, t *trackedType, state *wire.Encoded, source reify.Source) model.Facts {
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
func facts(ctx context.Context, s *session, t *trackedType, state *wire.Encoded, read func(*check.Program) *value.Value) model.Facts {
	all := model.Facts{ID: state.ID()}
	skipped := func(check string) bool { return s.Settings.Skip.For(settings.Resource).Covers(t.name, check) }
	for _, p := range t.known() {
		panics.Catch(ctx, func() []outcome.Finding { // a panic in the schema's functions is the checks' to report
			if p.Tracks == "" {
				return nil
			}
			if root := read(p); root != nil {
				s.Secrets.Add(root.Secrets())
				eval.AddFacts(&all, p, root, skipped)
			}
			return nil
		})
	}
	return all
}
