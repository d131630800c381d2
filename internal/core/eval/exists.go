package eval

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// exists judges a name that must exist. The first row that applies gives the outcome.
//
//	Fate                           The API    Outcome
//	ToBeCreated, Created, Renamed  not asked  passes
//	NotInRun                       not asked  passes, if another alias of the account creates it
//	any other                      not asked  postponed, if a parent is only planned
//	any other                      has it     passes
//	any other                      lacks it   warning, if a planned object may be the one
//	any other                      lacks it   warning until the gate, if a block spells the name out
//	any other                      no answer  not checked
//	any other                      lacks it   error: does not exist
func (sc scope) exists(ctx context.Context, c *check.Check, v *value.Value) waitFunc {
	if findings := unaskable(c, v); findings != nil {
		return ready(findings)
	}
	m, o := sc.shared.Model, objectOf(c, v)
	name, standing := o.Names[0], m.Standing(o, nil)
	switch {
	case standing.Fate >= model.ToBeCreated || standing.Fate == model.NotInRun && sc.shared.newInAccount(o):
		return ready(nil)
	case sc.parentPlanned(o):
		return ready(parentOnlyPlanned)
	}
	sc.after = max(sc.after, standing.Since)
	wait := sc.search(ctx, c, name)
	return func() []outcome.Finding {
		found, findings := wait()
		if found {
			return nil
		}
		why, outdated := sc.mayYetExist(o, findings == nil)
		spelt := why.IsEmpty() && findings == nil && sc.waitsFor(sc.isSpeltInConfig(o))
		// Another resource may have planned the object while the API was asked. mayYetExist ignores the
		// objects that the model knows, so the model must be asked after it.
		switch {
		case m.Standing(o, nil).Fate >= model.ToBeCreated || m.CreatedID(name.Own.Reveal()):
			return nil
		case standing.Fate == model.NotInRun && sc.shared.newInAccount(o):
			return nil
		case sc.parentPlanned(o):
			return parentOnlyPlanned
		case outcome.Worst(findings) == outcome.Bug || outcome.Worst(findings) == outcome.Pending:
			return findings
		}
		if findings == nil && v.Same && sc.anyParent(o, model.Renamed) {
			why = parentJustRenamed
		}
		if findings == nil && sc.keepsOldNameOfParent(c, v, o) {
			why = parentsNameGivenUp
		}
		switch {
		case !why.IsEmpty():
			return []outcome.Finding{missingForNow(c, name, why, outdated)}
		case findings != nil:
			return findings
		case spelt:
			f := missingForNow(c, name, literalInConfig(c.Name), false)
			f.Provisional = !sc.tentative && !c.Names.WarnIfMissing // otherwise a missing name need be no error
			return []outcome.Finding{f}
		}
		return []outcome.Finding{sc.missing(c, o)}
	}
}

// keepsOldNameOfParent reports whether the resource goes on naming a parent by a name that the apply has
// given up. The provider need not send an unchanged value, so the API may still know which parent is meant.
func (sc scope) keepsOldNameOfParent(c *check.Check, v *value.Value, o model.Object) bool {
	for i, parent := range c.Parents {
		p := sibling(v, parent.Attribute)
		if p != nil && p.Same && sc.shared.announced(HasGivenUp, o.Parent(i)) && !sc.shared.announced(HasCreated, o.Parent(i)) {
			return true
		}
	}
	return false
}

// mayYetExist says why a name that the API does not have may be right, or returns no text. Without
// an answer from the API, only the name's parents can explain that. outdated means that a fresh
// answer is likely to have the name.
func (sc scope) mayYetExist(named model.Object, answered bool) (why words.Text, outdated bool) {
	var objects []model.Object
	if answered {
		objects = append(objects, named)
	}
	for i := range named.Kind.Parents {
		objects = append(objects, named.Parent(i))
	}
	s := sc.shared
	for i, o := range objects {
		kind, isParent := o.Kind.Name, i > 0 || !answered
		known := s.Model.Standing(o, nil).Fate != model.NotInRun
		if isParent && (known || o.Names[0].Own.Reveal() == "") {
			continue
		}
		if like, ok := s.Model.Resembling(o); ok {
			return otherSpellingPlanned(o.Kind, like, like.Own.IsSecret() || s.Secrets.Has(like.Own.Reveal())), false
		}
		// Another alias may be another account, so its object is no reason to pass.
		switch {
		case answered && (s.Model.HasUnnamed(kind, sc.subject.Record) || s.unnamedInOtherAlias(WillCreate, HasChanged, kind)):
			return unnamedPlanned(kind), false
		case known: // this run has given it up
		case s.announced(HasCreated, o):
			return inOtherAlias("has created", kind), true
		case s.announced(WillCreate, o):
			return inOtherAlias("plans to create", kind), false
		}
	}
	return words.Text{}, false
}

// isSpeltInConfig reports whether a block that has not been planned gives a resource the name. That block
// may have no instance, so the gate looks again.
func (sc scope) isSpeltInConfig(o model.Object) bool {
	return !sc.shared.Model.Mentions(o) && sc.shared.announced(LiteralInConfig, o)
}

func (sc scope) missing(c *check.Check, o model.Object) outcome.Finding {
	// A provider block cannot refer to the provider's resources.
	f := missing(c, o.Names[0], sc.shared.KindUse(c.Name).Created && sc.subject.Type != settings.ProviderType)
	if !c.Names.Integer {
		f.Misspelt = &misspelling{sc, c, o}
	}
	return f
}
