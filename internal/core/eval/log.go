package eval

import (
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// logged returns ctx, or nil if Terraform started this process and will discard
// its log. A provider writes every level regardless, and Terraform parses each
// line, which would be most of what a cached check costs.
func logged(ctx context.Context) context.Context {
	if discarded() {
		return nil
	}
	return ctx
}

var discarded = sync.OnceValue(func() bool {
	wanted := slices.ContainsFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TF_LOG") })
	return !wanted && os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != ""
})

func (w *walker) skip(c *check.Check, v *value.Value, reason string) {
	if w.log == nil || reason == skipChanged {
		return
	}
	if onlyProvides := c.Structural() && !slices.ContainsFunc(c.Parts, judges); !onlyProvides {
		tflog.Debug(w.log, "Preflight check skipped", logFields(v, nameOf(c, v), "reason", reason))
	}
}

func judges(c *check.Check) bool { return c.Op != check.OpProvide }

// stopwatch times one check. Checks are waited for in order, so the time at which
// the wait ends would include the slowest one before it. It may be nil. An interrupted
// check can stop it while it is read.
type stopwatch struct {
	started time.Time
	took    atomic.Int64 // in ms; zero for an answer that was there already
}

func (s *stopwatch) stop(at time.Time) {
	if s != nil {
		s.took.Store(max(at.Sub(s.started), 0).Milliseconds())
	}
}

func (s *stopwatch) stopNow() { s.stop(time.Now()) }

func logOutcome(ctx context.Context, t task, worst outcome.Kind) {
	fields := logFields(t.at, t.name, "outcome", worst.String())
	fields["preflight_duration_ms"] = t.scope.watch.took.Load()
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
