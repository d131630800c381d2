package eval

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// origin is one check on one value, with all that is needed to run it again.
type origin struct {
	scope scope
	check *check.Check
	at    *value.Value
}

// Reads returns the checked value and its parents, or the inputs of a rule or a quota.
func (o *origin) Reads() (all []*value.Value) {
	var paths []string
	switch o.check.Op {
	case check.OpRule:
		for _, in := range o.check.Rule.Inputs {
			paths = append(paths, in.Path)
		}
		if paths == nil || o.check.Rule.On != 0 { // it can read all of the resource
			return []*value.Value{o.at}
		}
	case check.OpQuota:
		paths = []string{o.check.Quota.Attribute, o.check.Quota.Scope}
	default:
		all = append(all, o.at)
		for c := range o.check.All() {
			for _, parent := range c.Parents {
				if v := sibling(o.at, parent.Attribute); v != nil {
					all = append(all, v)
				}
			}
		}
	}
	for _, path := range paths {
		if v, reached := o.at.Descend(path); reached && path != "" {
			all = append(all, v)
		}
	}
	return all
}

// TakenForSet is for [outcome.Origin].
func (o *origin) TakenForSet() (all []*value.Value) {
	if o.check.Op != check.OpRule {
		return nil
	}
	for _, in := range o.check.Rule.Inputs {
		v, _ := o.at.Descend(in.Path)
		if in.Need == check.NeedPresence && v.State == value.Unknown {
			all = append(all, v)
		}
	}
	return all
}

// Protects is true for a rule about deletes, and for one that judges a replacement but no other create.
func (o *origin) Protects() bool {
	if o.check.Op != check.OpRule || o.check.Rule.On == 0 {
		return false
	}
	on := o.check.Rule.On
	return on&model.Delete != 0 || o.scope.subject.Event.Action == model.Replace && on&model.Create == 0
}

// SeesOthers is for [outcome.Origin].
func (o *origin) SeesOthers() bool { return o.check.Op == check.OpRule && len(o.check.Rule.Sees) > 0 }

// Provisional is what the gate needs of a provisional finding. A plan keeps one for each, so it is small.
type Provisional struct {
	origin *origin // nil if no check has made the finding
	kind   outcome.Kind
	code   outcome.Code
}

// ProvisionalOf returns what the gate needs of f.
func ProvisionalOf(f outcome.Finding) Provisional {
	o, _ := f.Origin.(*origin)
	return Provisional{o, f.Kind, f.Code}
}

// NeedsGate is false for a check that gave way to another finding, and so needs a second chance only if
// that one may be settled. A rule about an update always needs one.
func (p Provisional) NeedsGate() bool { return p.code != outcome.Faulted || p.guardsUpdate() }

func (p Provisional) guardsUpdate() bool {
	return p.origin != nil && p.origin.check.Stage() == check.OfChange && p.origin.scope.subject.Event.Action == model.Update
}

// Recheck runs the checks behind provisional findings once more, with fresh answers and as [Subject.Final]
// says. faults are those of the resource's other findings. A result is Provisional if a change that is
// yet to be applied may still settle it.
//
// A rule would only repeat the objection to a value that it reads, so it gives way to that. But an update
// can do harm, so its rules give way only to a finding that rejects it.
func (s *Shared) Recheck(ctx context.Context, provisional []Provisional, faults Faults, rejects func(outcome.Finding) bool) []outcome.Finding {
	ctx, done := s.Interruptible(ctx)
	defer done()
	var ofValues, ofRules, ofUpdate []Provisional
	seen := map[*origin]bool{}
	for _, p := range provisional {
		switch {
		case p.origin == nil || seen[p.origin]:
		case p.guardsUpdate():
			ofUpdate = append(ofUpdate, p)
		case p.origin.check.IsRule() || p.code == outcome.Faulted:
			ofRules = append(ofRules, p)
		default:
			ofValues = append(ofValues, p)
		}
		seen[p.origin] = true
	}
	findings := recheckTogether(ctx, ofValues, faults)
	findings = append(findings, recheckTogether(ctx, ofRules, maps.Clone(faults).Add(findings))...)
	rejections := slices.DeleteFunc(slices.Clone(findings), func(f outcome.Finding) bool { return !rejects(f) })
	return append(findings, recheckTogether(ctx, ofUpdate, Faults{}.Add(rejections))...)
}

func recheckTogether(ctx context.Context, provisional []Provisional, faults Faults) []outcome.Finding {
	if len(provisional) == 0 {
		return nil
	}
	w, now := walker{top: true}, flight.Now()
	var root *value.Value
	for _, p := range provisional {
		o := p.origin
		subject := *o.scope.subject
		subject.Final, subject.Later, subject.AtStake, subject.Began = true, false, p.atStake(), now
		subject.Required = subject.AtStake != "" || p.kind == outcome.Unanswered && o.scope.shared.insistence.allowed()
		subject.pending, subject.hasChanger, subject.Faulted = nil, nil, faults
		root = o.at.Root()
		subject.Faulted = subject.withPlaceholders(root)
		w.scope = o.scope
		w.scope.subject, w.scope.after = &subject, now
		w.start(subject.Secrets.Mask(ctx), w.scope, o.check, o.at)
	}
	findings := w.wait(w.scope.subject.Secrets.Mask(ctx), root)
	for _, f := range findings {
		if o, ok := f.Origin.(*origin); ok && f.Kind == outcome.Unanswered && o.scope.subject.Required {
			o.scope.shared.insistence.failed()
		}
	}
	return findings
}

// insistence says whether the gate makes a Required request for a name that has had no answer. Once one
// has failed too, the API is down, and a request for each resource would only hold up the run.
type insistence struct{ pausedUntil atomic.Pointer[time.Time] }

const insistencePause = 4 * time.Minute

func (i *insistence) allowed() bool {
	until := i.pausedUntil.Load()
	return until == nil || time.Now().After(*until)
}

func (i *insistence) failed() {
	until := time.Now().Add(insistencePause)
	i.pausedUntil.Store(&until)
}

// atStake returns the objection that the finding stands for. A check that has not run has none.
func (p Provisional) atStake() outcome.Code {
	switch p.code {
	case outcome.Planned, outcome.Faulted, outcome.NoAnswer:
		return ""
	case outcome.OwnName, outcome.ChangesHands:
		return outcome.Taken
	case outcome.MissingYet:
		return outcome.Missing
	}
	return p.code
}

// waitsFor reports whether the check must wait for a change that is yet to be applied. A final check
// goes on, and its findings are then provisional.
func (sc scope) waitsFor(change bool) bool {
	if change && sc.subject.Final {
		sc.noteUnsettled()
		return false
	}
	return change
}

func (sc scope) noteUnsettled() {
	if sc.unsettled != nil {
		sc.unsettled.Store(true)
	}
}

// Total returns what the run needs by now of the quota that has made the finding. It is nil for any
// other check, and while no resource grows.
func Total(f outcome.Finding) *reportfile.Quota {
	if o, ok := f.Origin.(*origin); ok && o.check.Op == check.OpQuota {
		return o.scope.shared.totalOf(o.check.Quota, o.at)
	}
	return nil
}
