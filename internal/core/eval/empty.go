package eval

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// empty judges the delete of an object that should hold no children. It never gives an error, since
// deletes are planned in no order. The first row that applies gives the outcome.
//
//	The API                      Outcome
//	not asked                    does not run just before the delete, as a warning would stop nothing
//	not asked                    does not run if the object has no name
//	no answer                    warning
//	has only children that go    passes
//	has others                   open question, and then a warning that names them
func (sc scope) empty(ctx context.Context, children *check.Check, prior *value.Value) waitFunc {
	if sc.subject.Event.DeleteIsNext {
		return ready(deleteIsNext)
	}
	within, findings := sc.asParents(children, prior)
	if findings != nil {
		return ready(findings)
	}
	sc.after = max(sc.after, sc.subject.Began)
	ticket := sc.shared.flights.Ask(ctx, sc.listSource(children, within, sc.finder(children, within)), struct{}{})
	return func() []outcome.Finding {
		answer := sc.use(ticket.Wait(ctx))
		rest := &remainder{scope: sc, children: children, within: within}
		all, _ := answer.Value.(nameList)
		for name, listed := range all {
			if listed {
				rest.names = append(rest.names, name)
			}
		}
		slices.Sort(rest.names)
		switch {
		case outcome.Worst(answer.Findings) == outcome.Unanswered:
			findings = []outcome.Finding{mayNotBeEmpty(children, within, answer.Findings[0])}
		case answer.Findings != nil:
			findings = answer.Findings
		case rest.anyStays():
			findings = []outcome.Finding{notEmpty(children, within, nil, len(rest.names))}
			findings[0].Question = rest
		}
		return blame(findings, children.Parents[len(children.Parents)-1].Attribute)
	}
}

// asParents returns a name with only the parents that the children of the subject have. With
// findings, that is not known.
func (sc scope) asParents(children *check.Check, prior *value.Value) (within model.Name, _ []outcome.Finding) {
	for _, parent := range children.Parents {
		switch v, reached := prior.Descend(parent.Attribute); {
		case parent.Attribute == check.IDAttribute && !reached:
			within.Parents = append(within.Parents, words.Public(sc.subject.Event.ID))
		case v.State == value.Unknown:
			return within, parentHasNoName
		case reached && v.State == value.Known:
			within.Parents = append(within.Parents, v.Word(v.Text()))
		default:
			within.Parents = append(within.Parents, words.Value{})
		}
	}
	if within.Parents[len(within.Parents)-1].Reveal() == "" {
		return within, parentHasNoName
	}
	return within, nil
}

// remainder has the children that are not known to leave their parent.
type remainder struct {
	noTopic
	scope
	children *check.Check
	within   model.Name
	names    []string
}

func (r *remainder) leaves(child string) bool {
	name := r.within
	name.Own = words.Public(child)
	o := model.Object{Kind: r.children.Kind(), Names: []model.Name{name}}
	return r.shared.Model.Leaves(o) || r.shared.announced(WillGiveUp, o) // as by another alias
}

// anyStays drops the first names as long as they leave, so that all looks together take linear time.
func (r *remainder) anyStays() bool {
	for len(r.names) > 0 && r.leaves(r.names[0]) {
		r.names = r.names[1:]
	}
	return len(r.names) > 0
}

// maxChildrenNamed is the most names in one warning.
const maxChildrenNamed = 5

func (r *remainder) look(_ context.Context, f outcome.Finding, last bool) (stands []outcome.Finding, open bool) {
	if stays := r.anyStays(); !stays || !last {
		return nil, stays
	}
	r.names = slices.DeleteFunc(r.names, r.leaves)
	var shown []string
	if kind := r.children.Name; !r.shared.KindUse(kind).Secret && !r.shared.NamedBySecret(kind) { // any name that the API lists may be such a secret
		shown = slices.DeleteFunc(slices.Clone(r.names), r.shared.Secrets.Has)
	}
	return []outcome.Finding{notEmpty(r.children, r.within, shown[:min(len(shown), maxChildrenNamed)], len(r.names)).InPlaceOf(f)}, false
}
