package eval

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// argOf finds an input in the block. unknown means that its value, or whether
// it is there at all, is not known.
func argOf(in check.Input, block *value.Value) (arg check.Arg, unknown bool) {
	v, reached := block.Descend(in.Path)
	if !reached {
		unknown = v.State == value.Unknown
		return check.Arg{Input: in, Set: unknown}, unknown
	}
	return in.With(v), v.Waiting()
}

// ruleWaits says why a rule cannot judge the block now, if there is a reason.
func (sc scope) ruleWaits(rule *check.Rule, block *value.Value) reason {
	inputs := rule.Inputs
	if rule.IsGuard() {
		return reason{}
	} else if len(inputs) == 0 { // it is about the whole resource
		for _, name := range block.Shape.FieldNames() {
			inputs = append(inputs, check.Input{Path: name, Need: check.NeedOptional})
		}
	}
	sc.sees = rule.Sees
	for _, in := range inputs {
		switch arg, unknown := argOf(in, block); {
		case in.Need == check.NeedPresence:
		case unknown && !rule.Partial:
			return skipUnknown.after(in.Path + " is")
		case unknown:
		case arg.Value == nil || arg.Value.State == value.Unset:
			if in.Need == check.NeedValue {
				return skipUnset.after(in.Path + " is")
			}
		case arg.Value.Lost() && !sc.subject.Event.deletes(): // a delete has nothing but the stored form
			return skipLost.after(in.Path + ":")
		case !rule.Partial && sc.hidePending(arg.Value) != arg.Value:
			return skipChanging.after(in.Path)
		}
		if rule.On != 0 && sc.subject.Faulted.Within(in.Path) {
			return skipFaulted.after(in.Path)
		}
	}
	if sc.waitsFor(sc.ownObjectHasChanger()) {
		return skipHasChanger
	}
	return reason{}
}

func ruleChanged(rule *check.Rule, block *value.Value) bool {
	paths := make([]string, len(rule.Inputs))
	for i, in := range rule.Inputs {
		paths[i] = in.Path
	}
	return block.ChangedTogether(paths...)
}

func (sc scope) rule(ctx context.Context, c *check.Check, block *value.Value) waitFunc {
	if c.Rule.Empty != nil {
		return sc.empty(ctx, c.Rule.Empty, block)
	}
	sc.sees = c.Rule.Sees
	args := make([]check.Arg, len(c.Rule.Inputs))
	key := []byte(c.Name)
	for i, in := range c.Rule.Inputs {
		args[i], _ = argOf(in, block)
		v := args[i].Value
		if c.Rule.Partial && in.Need != check.NeedPresence {
			args[i].Value = sc.hidePending(v)
			if v == nil || args[i].Value.State == value.Unknown {
				args[i].Set = false
			}
		}
		key = strconv.AppendBool(strconv.AppendQuote(key, in.Path), args[i].Set)
		if in.Need != check.NeedPresence && args[i].Value != nil {
			key = append(key, args[i].Value.Identity()...)
		}
	}
	call := ruleCall{scope: sc, rule: c.Rule, block: block, args: args, key: string(key)}
	if c.Rule.On != 0 {
		call.change = sc.changeFor(c.Rule)
	}
	if len(c.Rule.Sees) > 0 {
		return call.startSeeing(ctx)
	}
	return call.start(ctx, nil)
}

// ruleCall is a rule with all that it is to be given but the plan.
type ruleCall struct {
	scope
	rule   *check.Rule
	block  *value.Value
	args   []check.Arg
	key    string        // is equal for equal args
	change *check.Change // nil unless the rule has On
}

// start calls the rule. plan is nil unless the rule sees some kind.
func (r ruleCall) start(ctx context.Context, plan check.PlannedObjects) waitFunc {
	sc, args := r.scope, r.args
	q := answerKey{text: flight.Digest(r.key)}
	if r.change != nil || plan != nil {
		sc.once, q.text = true, flight.Now()
	}
	var change *check.Change
	var readPlanned atomic.Bool
	if r.change != nil {
		own := *r.change
		change = &own
		change.ReadsPlanned = func() { readPlanned.Store(true) }
	}
	wait := sc.ask(ctx, r.rule.ID, q, r.block, func(ctx context.Context) error { return r.rule.Do(ctx, args, change, plan, sc.subject.Meta) })
	return func() []outcome.Finding {
		findings := slices.Clone(wait().Findings)
		event := sc.subject.Event
		if readPlanned.Load() && event.DeleteIsNext && change.Action == model.Replace {
			if !r.rule.IsGuard() {
				return reason{outcome.OtherAction, "it reads the new object, which is not planned yet"}.findings()
			}
			// The new object is not planned yet, so the guard must judge a plain delete.
			asDelete := *change
			asDelete.Action = model.Delete
			r.change = &asDelete
			return r.start(ctx, plan)()
		}
		for i, f := range findings {
			switch {
			case f.Kind != outcome.Rejected || change == nil:
			case event.DeleteIsNext:
				findings[i].Detail = words.Join("\n", f.Detail, notDestroyed)
			case change.Action == model.Delete:
				findings[i].Detail = words.Join("\n", f.Detail, nothingDestroyed)
			case change.Action == model.Update && r.rule.On&model.Replace == 0:
				findings[i].Detail = words.Join("\n", f.Detail, taintInstead)
			}
		}
		if len(args) == 0 {
			return findings
		}
		return blame(findings, args[0].Path)
	}
}

// blame returns the findings with those that point nowhere pointed at a path.
func blame(findings []outcome.Finding, path string) []outcome.Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		findings[i].Below = cmp.Or(findings[i].Below, path)
	}
	return findings
}

// Event is a change that has been planned, for the rules that need one.
type Event struct {
	check.Change
	// DeleteIsNext means that the provider deletes the object unless a rule objects. If the Action is
	// Replace, nothing is known of the new object.
	DeleteIsNext bool
	// DataWithout, if not nil, returns the SDK's ResourceData with those values unset.
	DataWithout func(hidden []*value.Value) (any, error)
	// ReadModelWithout, if not nil, is ReadModel with those values unknown.
	ReadModelWithout func(ctx context.Context, planned bool, hidden []*value.Value, target any) error
}

// Concerns reports whether the rule is about the event.
func (e *Event) Concerns(rule *check.Rule) bool {
	return rule.On&e.Action != 0 && (!e.DeleteIsNext || rule.RunsBeforeDelete())
}

// deletes reports whether the rules judge only the old object. e may be nil.
func (e *Event) deletes() bool { return e != nil && (e.DeleteIsNext || e.Action == model.Delete) }

func (sc scope) changeFor(rule *check.Rule) *check.Change {
	event := sc.subject.Event
	change := event.Change
	if event.DeleteIsNext && rule.On&model.Delete != 0 && !rule.IsGuard() { // with Replace, it would take its inputs for the new object's
		change.Action = model.Delete
	}
	change.Configured = sc.hidePending(change.Configured)
	var hidden []*value.Value
	if rule.Partial {
		hidden = slices.Collect(maps.Keys(sc.pendingIn(event.Configured)))
	}
	if event.ReadModelWithout != nil {
		change.ReadModel = func(ctx context.Context, planned bool, target any) error {
			return event.ReadModelWithout(ctx, planned, hidden, target)
		}
	}
	if event.DataWithout != nil {
		change.Data = func() (any, error) { return event.DataWithout(hidden) }
	}
	return &change
}
