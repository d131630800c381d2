package eval

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// available judges a name that must be free. The first row that applies gives the outcome.
//
//	Holder               The API      Outcome
//	OwnName              not asked    passes; a warning if it is replaced under create_before_destroy
//	KeptByOther          not asked    error: already exists
//	ClaimedByOther       not asked    error: also claimed
//	MaybeClaimedByOther  not asked    warning: also claimed
//	GivenUpByOther       not asked    warning: changes hands
//	InSomeState          not asked    passes; if the state is another's, its plan reports
//	InOtherState         not asked    open question, until that resource is planned
//	NotInPlan            not asked    postponed, if a parent is only planned
//	NotInPlan            not asked    passes, if this run has given the name up
//	NotInPlan            no answer    not checked, until the gate asks again
//	NotInPlan            lacks it     passes
//	NotInPlan            has it       warning: changes hands, if another alias has given the name up
//	NotInPlan            has it       warning, if the object may be the resource's own or just deleted
//	NotInPlan            has it       open question, and then an error: already exists
//
// At the gate, a holder that has not given the name up yet counts as NotInPlan, and no question stays open.
func (sc scope) available(ctx context.Context, c *check.Check, v *value.Value) waitFunc {
	if findings := unaskable(c, v); findings != nil {
		return ready(findings)
	}
	m := sc.shared.Model
	w := wish{scope: sc, check: c, object: objectOf(c, v), equal: reify.Equivalent(v), claims: !sc.tentative && !sc.direct}
	name := w.object.Names[0]
	if w.claims && v.Same && !parentsChanged(c, v) && sc.createsFirst(c, v) {
		return ready([]outcome.Finding{nameKept(describe(c, name))})
	}
	if sc.subject.Stateless || v.Same && !parentsChanged(c, v) || name.Own.Reveal() == sc.subject.ID && mayBeImportedBare(c, v) {
		return ready(ownName)
	}
	ask := m.Holder
	if w.claims {
		ask = m.Claim
	}
	if findings, decided := w.byHolder(ask(w.object, sc.subject.Record)); decided {
		return ready(findings)
	}
	standing := m.Standing(w.object, sc.subject.Record)
	switch {
	case sc.parentPlanned(w.object):
		return ready(parentOnlyPlanned)
	case standing.Fate == model.GivenUp && standing.SameParents:
		return ready(nil)
	}
	w.after = max(w.after, standing.Since)
	if sc.shared.announced(HasCreated, w.object) { // by another alias, perhaps since a kept answer
		w.after = max(w.after, sc.subject.Began)
	}
	wait := w.search(ctx, c, name)
	return func() []outcome.Finding {
		found, findings := wait()
		if outcome.Retryable(findings) && w.claims { // a create may overwrite, so the gate asks once more
			return provisional(findings[0])
		}
		if !found {
			return findings
		}
		if findings, decided := w.byLatestHolder(); decided {
			return findings
		}
		if findings := w.mayNotBeTaken(ctx, v, standing); findings != nil {
			return findings
		}
		f := taken(c, name)
		if w.claims && sc.waitsFor(true) { // a resource that gives the name up may yet come
			f = w.opened(f)
		}
		return []outcome.Finding{f}
	}
}

// wish is one check of Available on one name.
type wish struct {
	noTopic
	scope
	check  *check.Check
	object model.Object
	// equal, if not nil, reports whether the attribute takes a stored name for this one.
	equal func(stored string) bool
	// claims means that the model records the wish. It is false in a condition, in an AnyOf that has a
	// later branch, and if an author's code calls the check.
	claims bool
}

// byHolder returns the outcome of the rows for which the API is not asked.
func (w wish) byHolder(holder model.Holder) (_ []outcome.Finding, decided bool) {
	object := describe(w.check, w.object.Names[0])
	switch {
	case holder == model.KeptByOther:
		return []outcome.Finding{keptByOther(object)}, true
	case holder >= model.InOtherState && holder <= model.GivenUpByOther && w.claims && !w.waitsFor(true):
		return nil, false
	case holder == model.InOtherState && w.claims:
		return []outcome.Finding{w.opened(ownName[0])}, true
	case holder == model.InSomeState && w.claims:
		return provisional(ownName[0]), true
	case holder == model.NotInPlan, holder >= model.MaybeClaimedByOther && holder <= model.ClaimedByOther && !w.claims:
		return nil, false
	case holder == model.ClaimedByOther:
		return []outcome.Finding{duplicate(object)}, true
	case holder == model.MaybeClaimedByOther:
		return []outcome.Finding{mayBeDuplicate(object)}, true
	case holder == model.GivenUpByOther && w.claims:
		return provisional(changesHands(object)), true
	}
	return ownName, true
}

// byLatestHolder is byHolder for a name that has been claimed, and whose holder may have come since.
func (w wish) byLatestHolder() (_ []outcome.Finding, decided bool) {
	holder := w.latestHolder()
	if w.shared.Model.ConflictReported(w.object, w.subject.Record) && !w.subject.Final {
		return provisional(ownName[0]), true
	}
	return w.byHolder(holder)
}

// latestHolder also finds a name that is stored in another spelling, if a DiffSuppressFunc says so.
func (w wish) latestHolder() model.Holder {
	m := w.shared.Model
	holder := m.Holder(w.object, w.subject.Record)
	for tried, n := 0, 16; holder == model.NotInPlan && w.equal != nil; tried, n = n, 2*n {
		names := m.UnplannedNames(w.object.Kind.Name, n)
		for _, stored := range names[min(tried, len(names)):] {
			if holder == model.NotInPlan && w.equal(stored.Own.Reveal()) {
				stored.Parents = w.object.Names[0].Parents
				holder = m.Holder(model.Object{Kind: w.object.Kind, Names: []model.Name{stored}}, w.subject.Record)
			}
		}
		if len(names) < n {
			break
		}
	}
	return holder
}

// opened returns f with the open question of who holds the name.
func (w wish) opened(f outcome.Finding) outcome.Finding {
	w.shared.Model.Watch(w.object, w.subject.Record)
	f.Question, f.Provisional = w, true
	return f
}

func provisional(f outcome.Finding) []outcome.Finding {
	f.Provisional = true
	return []outcome.Finding{f}
}

// createsFirst reports whether the subject's new object is created while the old one has the name v.
func (sc scope) createsFirst(c *check.Check, v *value.Value) bool {
	if sc.subject.CreatesFirst == nil {
		return false
	}
	paths := []string{v.FlatKey()}
	for _, source := range v.Sources() {
		paths = append(paths, source.FlatKey())
	}
	for _, parent := range c.Parents {
		paths = append(paths, parent.Attribute)
	}
	return sc.subject.CreatesFirst(check.TopLevel(paths...)...)
}

// mayBeImportedBare reports whether the state gives no other name or parent than the configuration. An
// import may have filled in nothing but the id, which then stands for the name.
func mayBeImportedBare(c *check.Check, v *value.Value) bool {
	differs := func(v *value.Value) bool {
		return v != nil && !v.Same && v.Prior != nil && slices.ContainsFunc(v.Prior.Values, func(old *value.Value) bool { return !reify.IsZero(old.Raw) })
	}
	return !differs(v) && !slices.ContainsFunc(c.Parents, func(p check.Parent) bool { return differs(sibling(v, p.Attribute)) })
}

// look asks again who holds the name. f is Pending if the holder was being read or planned, so that the
// API was not asked. Otherwise the API has the name.
func (w wish) look(_ context.Context, f outcome.Finding, last bool) (stands []outcome.Finding, open bool) {
	m, r := w.shared.Model, w.subject.Record
	if m.PlanIsOver(r) {
		return nil, false
	}
	switch holder := w.latestHolder(); {
	case m.ConflictReported(w.object, r):
	case holder == model.InOtherState || holder == model.InSomeState:
		return nil, !last && m.Waiting(r)
	case holder != model.NotInPlan:
		findings, _ := w.byHolder(holder)
		return []outcome.Finding{findings[0].InPlaceOf(f)}, false
	case f.Kind == outcome.Pending: // its holder has turned out to be gone
	case !last:
		return nil, true
	default:
		m.Unclaim(w.object, r)
		return []outcome.Finding{f}, false
	}
	return nil, false
}

// mayNotBeTaken returns findings if a name that the API has may be free for the resource after all.
func (w wish) mayNotBeTaken(ctx context.Context, v *value.Value, standing model.Standing) []outcome.Finding {
	if findings := w.movedWithParent(ctx); findings != nil {
		return findings
	}
	m, subject, givenUp := w.shared.Model, w.subject, standing.Fate == model.GivenUp
	for i := range w.object.Kind.Parents {
		givenUp = givenUp || m.Standing(w.object.Parent(i), nil).WasGivenUp
	}
	var why string
	switch {
	case !givenUp && w.shared.announced(WillGiveUp, w.object) && w.waitsFor(true):
		return provisional(changesHands(describe(w.check, w.object.Names[0])))
	case m.ParentMayBeAlias(w.object, subject.Record):
		why = ownInRespeltParent
	case givenUp || subject.Final && w.shared.announced(HasGivenUp, w.object):
		why = justGivenUp
	case m.StateLacksName(subject.Record, w.check.Name):
		why = mayBeOwn
	case w.direct && (m.HasUnplannedState(subject.Type) || subject.Action == model.Replace || v.Parent == nil && subject.Action == model.Update):
		why = mayBeOwn // the model cannot know of a name that only an author's code asks about
	default:
		return nil
	}
	return []outcome.Finding{takenUnless(w.check, w.object.Names[0], why)}
}

// movedWithParent returns findings if the object that was found may be the asker's own, in a parent
// that was renamed unseen by the model. It is then no longer where the state has it.
func (w wish) movedWithParent(ctx context.Context) []outcome.Finding {
	m := w.shared.Model
	renamed := m.ApplyHasBegun() || w.anyParent(w.object, model.Unchanged, model.ToBeUpdated) // as by an earlier run
	for i := range w.object.Kind.Parents {
		renamed = renamed || w.shared.announced(WillCreate, w.object.Parent(i))
	}
	if !renamed {
		return nil
	}
	w.after = max(w.after, w.subject.Began)
	for _, former := range m.InFormerParents(w.object, w.subject.Record) {
		if found, findings := w.search(ctx, w.check, former)(); findings != nil {
			return findings
		} else if !found {
			return ownName
		}
	}
	return nil
}
