package call

import (
	"context"
	"fmt"
	"hash/fnv"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// This file records how each check has ended, in the debug log, for a test's trace and in the report file.

// observed reports whether anybody looks at outcomes. If not, only findings are collected.
func (c *Call) observed(ctx context.Context) bool {
	return c.Session().Settings.Report != "" || !logIsDiscarded() || eval.ObserverOf(ctx) != nil
}

// logIsDiscarded reports whether Terraform started this process and will discard its log. A provider
// writes every level regardless, and Terraform parses each line, which would be most of what a cached
// check costs.
var logIsDiscarded = sync.OnceValue(func() bool {
	wanted := slices.ContainsFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TF_LOG") })
	return !wanted && os.Getenv("TF_PLUGIN_MAGIC_COOKIE") != ""
})

// recordOutcomes records those of the verdicts that the resource has not had yet. It returns a warning
// if the report cannot be written.
func (c *Call) recordOutcomes(ctx context.Context, verdicts []report.Verdict) []report.Diagnostic {
	if len(verdicts) == 0 || !c.observed(ctx) {
		return nil
	}
	verdicts = c.firstTime(verdicts)
	if !logIsDiscarded() {
		redact := c.secretsInFiles().Redactor()
		for _, v := range verdicts {
			logOutcome(ctx, v, redact)
		}
	}
	if observer := eval.ObserverOf(ctx); observer != nil {
		for _, check := range accepted(verdicts) {
			observer.Accepted(c.Type + "." + check)
		}
		for _, v := range verdicts {
			if v.Kind == outcome.Unanswered && observer.Unanswered != nil {
				observer.Unanswered(c.Type + "." + v.Check)
			}
		}
	}
	if c.Session().Settings.Report == "" {
		return nil
	}
	for i, v := range verdicts {
		verdicts[i].Total = eval.Total(v.Finding)
	}
	return c.Write(c.Report().Lines(verdicts, c.NameOf(c.record()))...)
}

// NameOf returns the name of the object that a resource is planned to provide, if any. r may be nil.
func (c *Call) NameOf(r *model.Record) (name words.Value) {
	if r != nil {
		if o, ok := c.Session().Model.FirstProvided(r); ok {
			name = o.Names[0].Own
		}
	}
	return name
}

// firstTime drops the outcomes that a check has had already, in another chain or in the first plan of
// a replacement.
func (c *Call) firstTime(verdicts []report.Verdict) []report.Verdict {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recorded == nil {
		c.recorded = map[uint64]bool{}
	}
	return slices.DeleteFunc(slices.Clone(verdicts), func(v report.Verdict) bool {
		hash := fnv.New64a()
		fmt.Fprintln(hash, v.Check, v.At.FlatKey(), v.Ordinal, v.Outcome(), v.Message)
		key := hash.Sum64()
		again := c.recorded[key]
		c.recorded[key] = true
		return again
	})
}

// RecordedKeys returns what a second plan needs for firstTime. The log alone is not worth a larger plan file.
func (c *Call) RecordedKeys(ctx context.Context) []uint64 {
	if c.Session().Settings.Report == "" && eval.ObserverOf(ctx) == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Sorted(maps.Keys(c.recorded))
}

// logOutcome logs no value, nor a key of a secret map.
func logOutcome(ctx context.Context, v report.Verdict, redact func(text, public string) string) {
	fields := map[string]any{"preflight_check": v.Check, "preflight_path": v.At.Shape.Address, "preflight_outcome": string(v.Outcome())}
	if key := v.At.FlatKey(); !v.At.Shape.Secret && redact(key, "") == key {
		fields["preflight_path"] = key
	}
	if v.Code != "" {
		fields["preflight_code"] = string(v.Code)
	}
	if v.Kind == outcome.Pending {
		fields["preflight_reason"] = v.Message.MapOutside(func(string) string { return "..." }).String()
		tflog.Debug(ctx, "Preflight check skipped", fields)
		return
	}
	fields["preflight_duration_ms"] = v.Took.Milliseconds()
	tflog.Debug(ctx, "Preflight check finished", fields)
}

// accepted returns the name of a check for each value that it has passed, with or without warnings.
func accepted(verdicts []report.Verdict) (checks []string) {
	type task struct {
		check, place string
		ordinal      int
	}
	worst := map[task]outcome.Kind{}
	for _, v := range verdicts {
		t := task{v.Check, v.At.FlatKey(), v.Ordinal}
		worst[t] = max(worst[t], v.Kind)
	}
	for t, kind := range worst {
		if kind <= outcome.Warned && t.ordinal > 0 {
			checks = append(checks, t.check)
		}
	}
	return checks
}

// CollectNotRun gives each of a type's checks an outcome, if the provider runs none. Without a client,
// that is one for each value that is due in what read returns.
func (c *Call) CollectNotRun(ctx context.Context, programs []*check.Program, action model.Action, read func(*value.Shape) *value.Value) {
	reason := c.whyInactive(ctx)
	if reason == "" || c.Session().Settings.Report == "" {
		return
	}
	for _, p := range programs {
		if c.Session().Off() || action == model.NoChange {
			f := outcome.NotRun(outcome.Unchanged, words.Own("unchanged"))[0]
			if c.Session().Off() {
				f.Code, f.Message = outcome.Off, words.Own(reason)
			}
			for _, f.Check = range p.Names {
				f.At = value.Of("", nil)
				c.Collect(ctx, []outcome.Finding{f})
			}
			continue
		}
		stages := []check.Stage{check.OfValues, check.OfQuotas, check.OfChange}
		if action == model.Delete {
			stages = []check.Stage{check.OfChange}
		}
		root := sync.OnceValue(func() *value.Value { return read(p.Shape) })
		for _, stage := range stages {
			c.Check(ctx, eval.Subject{NoClient: reason, Stage: stage, Event: &eval.Event{Change: check.Change{Action: action}}}, p.Root, root)
		}
	}
}

// Write appends lines about the call's resource to the report file.
func (c *Call) Write(lines ...reportfile.Line) []report.Diagnostic {
	for i := range lines {
		SetType(&lines[i], c.Type, c.Class)
		lines[i].Change = uint64(c.Began)
	}
	return c.Session().Write(lines...)
}

// SetType says which type a line of the report file is about.
func SetType(line *reportfile.Line, name string, class settings.Class) {
	line.Type, line.DataSource = name, class == settings.DataSource
	line.Ephemeral, line.ActionType = class == settings.Ephemeral, class == settings.Action
}

// AlreadyRecorded takes the RecordedKeys of a replacement's first plan.
func (c *Call) AlreadyRecorded(keys []uint64) {
	if keys == nil {
		return
	}
	c.recorded = map[uint64]bool{}
	for _, key := range keys {
		c.recorded[key] = true
	}
}
