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

func (w *walker) skip(c *check.Check, v *value.Value, reason string) {
	if !w.top || reason == skipChanged {
		return
	}
	if onlyProvides := c.Structural() && !slices.ContainsFunc(c.Parts, judges); !onlyProvides {
		tflog.Debug(w.log, "Preflight check skipped", logFields(v, nameOf(c, v), "reason", reason))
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
