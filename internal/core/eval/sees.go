package eval

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file judges with a rule that reads the plan. That has only what Terraform has shown so far,
// so its objection is an open question. The first row that applies gives the outcome.
//
//	The rule                                                        Outcome
//	does not object                                                 as it says
//	has asked for objects that change in a way it cannot see        postponed
//	has read only objects whose plan is known                       error
//	no longer objects, once more is planned                         as it then says
//	would not object if what is in doubt turned out otherwise       warning
//	any other                                                       error, once Terraform is idle
//
// At the gate, every objection is an error.

// maxEarlyCalls is how often a rule runs again before Terraform is idle. A large plan would otherwise
// run it for each resource.
const maxEarlyCalls = 8

// reading is the result of one call of such a rule.
type reading struct {
	findings []outcome.Finding
	// progress is the model's, from before the call.
	progress model.Progress
	// open means that the rule objects, and that later requests may change its mind.
	open bool
}

func (r ruleCall) startSeeing(ctx context.Context) waitFunc {
	if r.subject.Stateless {
		return ready(planNotKnown)
	}
	wait := r.read(ctx, model.Likely)
	return func() []outcome.Finding {
		first := wait()
		if !first.open {
			return first.findings
		}
		if !r.waitsFor(true) {
			return withDetail(first.findings, planMayChangeLater)
		}
		// One finding stands for all, which the question gives once it is closed.
		f := outcome.Only(outcome.Rejected, first.findings)[0]
		f.Question, f.Provisional = &objection{ruleCall: r, latest: first}, true
		return []outcome.Finding{f}
	}
}

// read starts one call of the rule.
func (r ruleCall) read(ctx context.Context, view model.View) func() reading {
	m := r.shared.Model
	plan := &planReader{shared: r.shared, asker: r.subject.Record, sees: r.rule.Sees, view: view, listed: map[string]flight.Tick{}}
	progress := m.Progress(r.rule.Sees)
	wait := r.start(ctx, plan)
	return func() reading {
		findings := wait()
		if outcome.Worst(findings) != outcome.Rejected {
			return reading{findings: findings}
		}
		named, lists, mayChange := plan.read()
		if r.waitsFor(slices.ContainsFunc(named, r.changesOutOfSight) || slices.ContainsFunc(lists, r.listChangesOutOfSight)) {
			return reading{findings: readsChangingObject}
		}
		return reading{findings, progress, mayChange}
	}
}

// changesOutOfSight reports whether the run is yet to create, change or delete an object that the rule has
// asked for, and the model cannot show how.
func (r ruleCall) changesOutOfSight(o model.Object) bool {
	s := r.shared
	fate := s.Model.Standing(o, nil).Fate
	inOtherAlias := fate == model.NotInRun && (s.announced(WillCreate, o) && !s.announced(HasChanged, o) || s.announced(WillGiveUp, o))
	return inOtherAlias || r.changedUnseen(o, fate)
}

// listChangesOutOfSight is changesOutOfSight for all objects of o's kind within its parents.
func (r ruleCall) listChangesOutOfSight(o model.Object) bool {
	return r.shared.Model.HasChanger(o.Kind.Name, r.subject.Record) || r.shared.contentChangesInOtherAlias(o)
}

// withDetail adds a sentence to each rejection.
func withDetail(findings []outcome.Finding, text words.Text) []outcome.Finding {
	for i, f := range findings {
		if f.Kind == outcome.Rejected {
			findings[i].Detail = words.Join("\n", f.Detail, text)
		}
	}
	return findings
}

// objection is the open question.
type objection struct {
	noTopic
	ruleCall
	latest     reading
	earlyCalls int
}

func (o *objection) look(ctx context.Context, f outcome.Finding, last bool) (stands []outcome.Finding, open bool) {
	m := o.shared.Model
	if m.PlanIsOver(o.subject.Record) {
		return nil, false
	}
	switch now := m.Progress(o.rule.Sees); {
	case last && now != o.latest.progress:
		o.latest = o.readAgain(ctx, model.Likely)
	case now.ChangedSince(o.latest.progress) && o.earlyCalls < maxEarlyCalls:
		o.earlyCalls++
		o.latest = o.readAgain(ctx, model.Likely)
	}
	if o.latest.open && !last {
		return nil, true
	}
	inDoubt := o.latest.open && m.InDoubt(o.rule.Sees) && outcome.Worst(o.readAgain(ctx, model.Possible).findings) != outcome.Rejected
	for _, found := range o.latest.findings {
		found = found.InPlaceOf(f)
		found.At, _ = o.block.Descend(found.Below)
		switch {
		case found.Kind != outcome.Rejected || !o.latest.open:
		case inDoubt:
			found.Kind, found.Code, found.Detail = outcome.Unsure, outcome.ByRule, words.Join("\n", found.Detail, planInDoubt)
		default:
			found.Detail = words.Join("\n", found.Detail, planMayChangeLater)
		}
		stands = append(stands, found)
	}
	return stands, false
}

// readAgain calls the rule with answers that are fresh enough to reject.
func (o *objection) readAgain(ctx context.Context, view model.View) reading {
	r := o.ruleCall
	r.after, r.age, r.watch = r.subject.Began, &age{}, nil
	if r.shared.Model.ApplyHasBegun() {
		r.after = flight.Now()
	}
	return r.read(r.subject.Secrets.Mask(ctx), view)()
}
