package eval

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

// openQuestion is what this package knows of an [outcome.Question]. One goroutine at a time looks at it.
type openQuestion interface {
	outcome.Question
	look(ctx context.Context, f outcome.Finding, last bool) (stands []outcome.Finding, open bool)
}

// noTopic is for questions that have nothing in common with others.
type noTopic struct{}

func (noTopic) Topic() string { return "" }

// Look returns what has come of the finding's question, unless that is still open. If last is set, no
// more requests will come, and the question closes. A finding without a question stands as it is.
func Look(ctx context.Context, f outcome.Finding, last bool) (stands []outcome.Finding, open bool) {
	if q, ok := f.Question.(openQuestion); ok {
		return q.look(ctx, f, last)
	}
	return []outcome.Finding{f}, false
}

// Meanwhile returns the warning that a resource gets if another one's request waits for its question.
func Meanwhile(f outcome.Finding) (warning outcome.Finding, ok bool) {
	if q, isName := f.Question.(wish); isName && f.Kind != outcome.Pending {
		return mayBeTaken(q.check, q.object.Names[0]).InPlaceOf(f), true
	}
	return outcome.Finding{}, false
}

// NewOrTainted returns the findings of the rules about a resource without a prior state, which may be
// the successor of the tainted resource old. An objection that holds in only one of the two cases is an
// open question: a state that does get planned was another resource's.
func (s *Shared) NewOrTainted(r, old *model.Record, ifNew, ifTainted []outcome.Finding) []outcome.Finding {
	all := slices.Concat(ifTainted, ifNew)
	if outcome.Only(outcome.Rejected, all) == nil {
		return all
	}
	q := &predecessor{model: s.Model, asker: r, old: old, ifNew: ifNew, ifTainted: ifTainted}
	return []outcome.Finding{{Kind: outcome.Pending, Question: q}}
}

// predecessor is the question of whether a state is that of a tainted resource.
type predecessor struct {
	noTopic
	model            *model.Model
	asker, old       *model.Record
	ifNew, ifTainted []outcome.Finding
}

func (p *predecessor) look(ctx context.Context, _ outcome.Finding, last bool) (stands []outcome.Finding, open bool) {
	switch {
	case p.model.PlanIsOver(p.asker):
		return nil, false
	case p.model.Phase(p.old) != model.InState:
		p.ifNew, open = lookAtAll(ctx, p.ifNew, last)
		if open {
			return nil, true
		}
		return p.ifNew, false
	case last:
		return lookAtAll(ctx, p.ifTainted, last)
	}
	return nil, true
}

// OnceTaintIsKnown holds a finding about the new resource r back, for as long as later plans may show
// that r is not tainted.
func (s *Shared) OnceTaintIsKnown(r *model.Record, f outcome.Finding) outcome.Finding {
	return outcome.Finding{Kind: outcome.Pending, Provisional: true, Question: taint{model: s.Model, asker: r, held: f}}
}

type taint struct {
	noTopic
	model *model.Model
	asker *model.Record
	held  outcome.Finding
}

func (t taint) look(_ context.Context, _ outcome.Finding, last bool) (stands []outcome.Finding, open bool) {
	if !last && t.model.MayBeTainted(t.asker) {
		return nil, true
	}
	return []outcome.Finding{t.held}, false
}

// lookAtAll returns the findings, with what has come of each question that is now closed in its place.
func lookAtAll(ctx context.Context, findings []outcome.Finding, last bool) (all []outcome.Finding, anyOpen bool) {
	for _, f := range findings {
		stands, open := Look(ctx, f, last)
		if open {
			stands, anyOpen = []outcome.Finding{f}, true
		}
		all = append(all, stands...)
	}
	return all, anyOpen
}
