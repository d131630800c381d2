package run

import (
	"context"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// The reasons for leaving a check out, as the log gives them.
const (
	skipUnset     = "not set"
	skipUnknown   = "not known until apply"
	skipUnchanged = "unchanged"
	skipChanged   = "already checked"
	skipListed    = "listed to be skipped"
)

func nameOf(c *check.Check, v *value.Value) string {
	if c.Op == check.OpRule {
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
	skips, typeName := sc.session.Settings.Skip, sc.subject.Type
	if len(skips) > 0 && (skips.Covers(typeName, nameOf(c, v)) || skips.Covers(typeName, v.Shape.Address)) {
		return skipListed
	}
	changed := !v.Same
	switch {
	case c.Op == check.OpRule:
		if reason := ruleWaits(c.Rule, v); reason != "" {
			return reason
		}
		changed = ruleChanged(c.Rule, v)
	case v.Partial && c.Op != check.OpInspect && c.Op != check.OpMistake:
		return skipUnknown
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

func (w *walker) skip(ctx context.Context, c *check.Check, v *value.Value, reason string) {
	if !w.top || reason == skipChanged {
		return
	}
	if onlyProvides := c.Structural() && !slices.ContainsFunc(c.Parts, judges); !onlyProvides {
		tflog.Debug(ctx, "Preflight check skipped", logFields(v, nameOf(c, v), "reason", reason))
	}
}

func judges(c *check.Check) bool { return c.Op != check.OpProvide }

func logOutcome(ctx context.Context, t task, worst outcome.Kind) {
	fields := logFields(t.at, t.name, "outcome", worst.String())
	fields["preflight_duration_ms"] = time.Since(t.started).Milliseconds()
	tflog.Debug(ctx, "Preflight check finished", fields)
}

// logFields never holds a value, nor a key of a secret map.
func logFields(v *value.Value, name, field, text string) map[string]any {
	path := v.Shape.Address
	if !v.Shape.Secret {
		path = v.FlatKey()
	}
	return map[string]any{"preflight_check": name, "preflight_path": path, "preflight_" + field: text}
}
