package server

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Call is one protocol request. The host passes it in the context, to lend the checks
// its session and to collect their findings: CustomizeDiff itself can return only one
// error, and no warning.
type Call struct {
	host     *Host // nil for a call that stands alone
	session  func() *session
	typeName string
	class    settings.Class
	began    flight.Tick
	config   *Encoded
	meta     atomic.Pointer[any]         // given by SetMeta, while configuring
	prior    atomic.Pointer[value.Value] // the state that rules have read
	plan     *plan                       // nil unless a resource is being planned
	// mayWait means that the request ends with answerQuestions. Others cannot wait for later requests.
	mayWait bool
	// beforeDelete means that an error saves an object, so no replacement may soften it.
	beforeDelete bool

	mu        sync.Mutex // guards the rest
	verdicts  []report.Verdict
	questions []outcome.Finding
	faulted   eval.Faults // excused values too, since a rule would only object to them again
	secrets   secret.Set
	recorded  map[uint64]bool // see firstTime
	unchanged []func(context.Context)
}

type callKey struct{}

func (h *Host) call(s *session, typeName string, config *Encoded) *Call {
	return &Call{host: h, session: func() *session { return s }, typeName: typeName, config: config, began: flight.Now(), faulted: eval.Faults{}}
}

// Standalone returns a call for checks that no host serves. It keeps no answers and
// knows nothing of the run.
func Standalone(resolved settings.Settings, typeName string, dataSource bool, skipReason string) *Call {
	c := (*Host)(nil).call(newSession(resolved, model.New(), skipReason), typeName, nil)
	if dataSource {
		c.class = settings.DataSource
	}
	return c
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
	reason := c.whyInactive(ctx)
	if reason != "" {
		tflog.Debug(ctx, "Preflight checks skipped", map[string]any{"preflight_reason": reason})
	}
	return reason == ""
}

func (c *Call) whyInactive(ctx context.Context) string {
	s := c.session()
	reason := *s.skipReason.Load()
	if s.off() {
		return "checks are off"
	}
	if reason == SkipUnconfigured && c.host != nil {
		if meta, _ := c.host.meta(ctx, s, c.host.own); meta != nil { // given by SetMeta
			return ""
		}
	}
	return reason
}

func (c *Call) skips() settings.Skips { return c.session().Settings.Skip.For(c.class) }

// Begin starts an evaluation on root, whose secrets must have been reified. The
// subject needs only what the call cannot know.
func (c *Call) Begin(ctx context.Context, subject eval.Subject, root *value.Value) *eval.Evaluation {
	s := c.session()
	subject.Type, subject.Skips, subject.Began, subject.Observed = c.typeName, c.skips(), c.began, c.observed(ctx)
	subject.Secrets = c.addSecrets(root.Secrets()).With(s.secrets())
	if p := c.plan; p != nil && !subject.Stateless {
		subject.Record, subject.Action, subject.ID, subject.Programs = p.begin().Record, p.action, p.Prior.id(), p.known()
	}
	if subject.Faulted == nil {
		subject.Faulted = c.faults()
	}
	return s.Begin(ctx, subject, root)
}

// addSecrets returns all that the call has seen.
func (c *Call) addSecrets(secrets secret.Set) secret.Set {
	c.session().Secrets.Add(secrets)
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

// Reify calls read, which runs the author's StateFuncs and DefaultFuncs, and reports
// whether that went well.
func (c *Call) Reify(ctx context.Context, read func()) bool {
	bug := gate.Guard(ctx, func() []outcome.Finding { read(); return nil })
	if bug != nil {
		bug[0].At, bug[0].Code, bug[0].Message = value.Of("", nil), outcome.ProviderBug, words.Own("a function in the schema panicked; the log has the stack")
		c.Collect(ctx, bug)
	}
	return bug == nil
}

// Check evaluates a whole tree on the value that read builds, and collects the findings.
func (c *Call) Check(ctx context.Context, subject eval.Subject, tree *check.Check, read func() *value.Value) {
	c.Collect(ctx, c.evaluate(ctx, subject, tree, read))
}

func (c *Call) evaluate(ctx context.Context, subject eval.Subject, tree *check.Check, read func() *value.Value) []outcome.Finding {
	var root *value.Value
	if !c.Reify(ctx, func() { root = read() }) {
		return nil
	}
	e := c.Begin(ctx, subject, root)
	e.Start(tree)
	return e.Wait()
}

// evaluateDeclared is evaluate for the checks that the host runs itself, and so must find a meta for.
func (c *Call) evaluateDeclared(ctx context.Context, subject eval.Subject, p declared, read func() *value.Value) []outcome.Finding {
	subject.Meta, subject.MetaFault = c.host.meta(ctx, c.session(), p.front)
	findings := c.evaluate(ctx, subject, p.Root, read)
	for i, f := range findings {
		if f.Kind == outcome.Bug && p.front.ByPath() && subject.Meta == nil && subject.MetaFault == nil {
			findings[i].Detail = words.Join("\n", f.Detail, report.NoMeta)
		}
	}
	return findings
}

// IfReplaced adds a function that checks the values which an update leaves out. It is
// called if the plan turns out to be a replacement: Terraform will then plan again
// from scratch, but drop that plan's warnings.
func (c *Call) IfReplaced(check func(context.Context)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unchanged = append(c.unchanged, check)
}
