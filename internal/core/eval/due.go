package eval

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// reason says why a check does not run. The zero value is no reason.
type reason struct {
	code outcome.Code
	text string
}

var (
	skipUnset      = reason{outcome.Unset, "not set"}
	skipUnknown    = reason{outcome.Unknown, "not known until apply"}
	skipChanging   = reason{outcome.Planned, "names an object that this plan has yet to create or change"}
	skipHasChanger = reason{outcome.Planned, "another resource in this plan has yet to change this one's object"}
	skipUnchanged  = reason{outcome.Unchanged, "unchanged"}
	skipLost       = reason{outcome.StoredOnly, "only its stored form is known"}
	skipAction     = reason{outcome.OtherAction, "it is about another action"}
	skipListed     = reason{outcome.Listed, "listed to be skipped"}
	skipFaulted    = reason{outcome.Faulted, "has a finding of its own"}
	// skipChecked records no outcome, since the first pass over the resource has recorded one.
	skipChecked = reason{text: "already checked"}
)

// after returns the reason with more words before it, such as an input's path.
func (r reason) after(text string) reason { return reason{r.code, text + " " + r.text} }

func (r reason) findings() []outcome.Finding { return outcome.NotRun(r.code, words.Own(r.text)) }

func nameOf(c *check.Check, v *value.Value) string {
	if c.IsRule() {
		return c.Name
	}
	return v.Shape.Address
}

// reasonToSkip says why c does not run on the known value v, if there is a reason.
func (w *walker) reasonToSkip(sc scope, c *check.Check, v *value.Value) reason {
	if !w.top {
		if v.Partial && c.Op != check.OpInspect {
			return skipUnknown
		}
		return reason{}
	}
	skips, typeName := sc.subject.Skips, sc.subject.Type
	if len(skips) > 0 && (skips.Covers(typeName, nameOf(c, v)) || skips.Covers(typeName, v.Shape.Address)) {
		return skipListed
	}
	changed := !v.Same
	switch {
	case c.Op == check.OpQuota:
		return reason{}
	case c.Op == check.OpRule && c.Rule.On != 0:
		if event := sc.subject.Event; !event.Concerns(c.Rule) {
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
		return skipChecked
	case !due && !sc.subject.Unchanged:
		return skipUnchanged
	}
	return reason{}
}
