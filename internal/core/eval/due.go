package eval

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// The reasons for leaving a check out, as the log gives them.
const (
	skipUnset     = "not set"
	skipUnknown   = "not known until apply"
	skipUnchanged = "unchanged"
	skipChanged   = "already checked"
	skipLost      = "only its stored form is known"
	skipChanging  = "names an object that this plan has yet to create or change"
	skipAction    = "it is about another action"
	skipListed    = "listed to be skipped"
)

func nameOf(c *check.Check, v *value.Value) string {
	if c.IsRule() {
		return c.Name
	}
	return v.Shape.Address
}

// reasonToSkip says why c does not run on the known value v, or returns "".
func (w *walker) reasonToSkip(sc scope, c *check.Check, v *value.Value) string {
	if !w.top {
		if v.Partial && c.Op != check.OpInspect {
			return skipUnknown
		}
		return ""
	}
	skips, typeName := sc.subject.Skips, sc.subject.Type
	if len(skips) > 0 && (skips.Covers(typeName, nameOf(c, v)) || skips.Covers(typeName, v.Shape.Address)) {
		return skipListed
	}
	changed := !v.Same
	switch {
	case c.Op == check.OpQuota:
		return ""
	case c.Op == check.OpRule && c.Rule.On != 0:
		if event := sc.subject.Event; c.Rule.On&event.Action == 0 || event.OnlyGuards && !c.Rule.IsGuard() {
			return skipAction
		}
		return sc.ruleWaits(c.Rule, v)
	case c.Op == check.OpRule:
		changed = ruleChanged(c.Rule, v)
		if due := changed || sc.always; due != sc.subject.Unchanged {
			return sc.ruleWaits(c.Rule, v)
		}
	case v.Partial && c.Op != check.OpInspect && c.Op != check.OpMistake:
		return skipUnknown
	case c.Op != check.OpMistake && v.Lost():
		return skipLost
	}
	for part := range c.All() {
		changed = changed || part.Always || parentsChanged(part, v)
	}
	switch due := changed || sc.always; {
	case due && sc.subject.Unchanged:
		return skipChanged
	case !due && !sc.subject.Unchanged:
		return skipUnchanged
	}
	return ""
}
