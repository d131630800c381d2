package server

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// Call is one protocol request. The host passes it in the context, to lend the checks
// its session and to collect their findings: CustomizeDiff itself can return only one
// error, and no warning.
type Call struct {
	host     *Host // nil for a call that stands alone
	session  func() *session
	typeName string
	began    flight.Tick
	config   *Encoded
	meta     atomic.Pointer[any] // given by SetMeta, while configuring
	plan     *plan               // nil unless a resource is being planned

	mu        sync.Mutex // guards the rest
	findings  []outcome.Finding
	faulted   eval.Faults // excused values too, since a rule would only object to them again
	secrets   secret.Set
	unchanged []func(context.Context)
}

type callKey struct{}

func (h *Host) call(s *session, typeName string, config *Encoded) *Call {
	return &Call{host: h, session: func() *session { return s }, typeName: typeName, config: config, began: flight.Now(), faulted: eval.Faults{}}
}

// Standalone returns a call for checks that no host serves. It keeps no answers and
// knows nothing of the run.
func Standalone(resolved settings.Settings, typeName, skipReason string) *Call {
	return (*Host)(nil).call(newSession(resolved, nil, skipReason), typeName, nil)
}

func (c *Call) attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, callKey{}, c)
}

// CallOf returns the call that ctx belongs to, or nil.
func CallOf(ctx context.Context) *Call {
	c, _ := ctx.Value(callKey{}).(*Call)
	return c
}

// Served reports whether a host will show the findings.
func (c *Call) Served() bool { return c.host != nil }

// Config returns the named attributes of the request's configuration, or nil.
func (c *Call) Config(names []string) map[string]any { return c.config.Object(names) }

// Defer records that the provider has deferred its resources, and so has no client.
func (c *Call) Defer() { c.session().skip(SkipDeferred) }

// Active reports whether checks run at all, and logs why not.
func (c *Call) Active(ctx context.Context) bool {
	s := c.session()
	reason := *s.skipReason.Load()
	switch {
	case s.off():
		reason = "checks are off"
	case reason == SkipUnconfigured && c.host != nil && c.host.meta(s, c.host.own) != nil: // given by SetMeta
		reason = ""
	}
	if reason != "" {
		tflog.Debug(ctx, "Preflight checks skipped", map[string]any{"preflight_reason": reason})
	}
	return reason == ""
}

// Begin starts an evaluation on root, whose secrets must have been reified. The
// subject needs only what the call cannot know.
func (c *Call) Begin(ctx context.Context, subject eval.Subject, root *value.Value) *eval.Evaluation {
	s, secrets := c.session(), root.Secrets()
	s.Secrets.Add(secrets)
	subject.Type, subject.Began, subject.Secrets = c.typeName, c.began, secrets.With(s.secrets())
	if p := c.plan; p != nil && !subject.Stateless {
		subject.Change, subject.Action, subject.ID = p.begin(), p.action, p.id()
		subject.Programs, subject.Settle = p.known(), c.settle
	}
	if subject.Faulted == nil {
		subject.Faulted = c.faults()
	}
	subject.Secrets = c.addSecrets(subject.Secrets)
	return s.Begin(ctx, subject, root)
}

// addSecrets returns all that the call has seen.
func (c *Call) addSecrets(secrets secret.Set) secret.Set {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.secrets = c.secrets.With(secrets)
	return c.secrets
}

func (c *Call) faults() eval.Faults {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.faulted)
}

func (c *Call) settle(ctx context.Context, done, mayGiveUp func() bool) bool {
	s := c.session()
	return !s.driven || c.host.activity.settle(ctx, c, 3*s.Settings.Timeout, done, mayGiveUp)
}

// Reify calls read, which runs the author's StateFuncs and DefaultFuncs, and reports
// whether that went well.
func (c *Call) Reify(ctx context.Context, read func()) bool {
	bug := gate.Guard(ctx, func() []outcome.Finding { read(); return nil })
	if bug != nil {
		bug[0].At, bug[0].Message = value.Of("", nil), "a function in the schema panicked; the log has the stack"
		c.Collect(bug)
	}
	return bug == nil
}

// Check evaluates a whole tree on the value that read builds.
func (c *Call) Check(ctx context.Context, subject eval.Subject, tree *check.Check, read func() *value.Value) {
	var root *value.Value
	if !c.Reify(ctx, func() { root = read() }) {
		return
	}
	e := c.Begin(ctx, subject, root)
	e.Start(tree)
	c.Collect(e.Wait())
}

// IfReplaced adds a function that checks the values which an update leaves out. It is
// called if the plan turns out to be a replacement: Terraform will then plan again
// from scratch, but drop that plan's warnings.
func (c *Call) IfReplaced(check func(context.Context)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unchanged = append(c.unchanged, check)
}

// Collect adds the findings that are not about a value which the user has excused.
func (c *Call) Collect(findings []outcome.Finding) {
	skips := c.session().Settings.Skip
	c.mu.Lock()
	defer c.mu.Unlock()
	c.faulted = c.faulted.Add(findings)
	c.findings = append(c.findings, slices.DeleteFunc(findings, func(f outcome.Finding) bool {
		text, ok := f.Value()
		return ok && skips.Excuses(c.typeName, f.Check, text)
	})...)
}

// ErrCollected fails a CustomizeDiff whose findings the Call holds.
var ErrCollected = errors.New("preflight checks failed")

// Doomed reports whether a finding fails the plan even if that is the first of a
// replacement. Under ignore_changes such a plan combines new values with prior ones
// that the new object will not get.
func (c *Call) Doomed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.findings, func(f outcome.Finding) bool {
		final := c.plan == nil || c.plan.Prior.isNull() || f.Kind == outcome.Bug || f.Kind == outcome.Rejected && !f.Combined
		return final && c.blocks(f)
	})
}

func (c *Call) blocks(f outcome.Finding) bool { return c.report().Blocks(f.Kind) }

func (c *Call) report() report.Report {
	s := c.session()
	return report.Report{
		Type: c.typeName, Mode: s.Settings.Mode, ProviderBlock: s.Settings.ProviderBlock, Quoted: s.Secrets.In,
		ReplacementInProgress: c.plan != nil && c.plan.successor != (ledger.Successor{}) || s.Ledger.ReplacementInProgress(),
	}
}

// Diagnostics takes the findings so far, and returns them as Terraform shows them.
func (c *Call) Diagnostics() []report.Diagnostic {
	c.mu.Lock()
	findings, secrets := c.findings, c.secrets
	c.findings = nil
	c.mu.Unlock()
	if len(findings) == 0 {
		return nil
	}
	r := c.report()
	if !r.ReplacementInProgress && outcome.Only(outcome.Rejected, findings) != nil {
		c.session().SetFailed(true)
	}
	r.Secrets = secrets
	return r.Diagnostics(findings)
}
