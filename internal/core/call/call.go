// Package call holds the findings of one request from Terraform. It gives each a severity, waits for
// the open questions among them, records their outcomes, and returns them as diagnostics.
package call

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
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
	Request
	// Session is a function, since the settings are not known when the provider begins to configure itself.
	Session func() *Session

	meta    atomic.Pointer[any]         // given by SetMeta, while configuring
	prior   atomic.Pointer[value.Value] // the state that rules have read
	inFiles inFiles
	// gateFollows means that the request is known to belong to an apply, although none has been requested.
	gateFollows atomic.Bool
	// firstPlan is set by NoteFirstPlan, while no check runs.
	firstPlan bool

	mu        sync.Mutex // guards the rest
	verdicts  []report.Verdict
	questions []outcome.Finding
	faulted   eval.Faults // excused values too, since a rule would only object to them again
	// provisional are the findings that the gate looks at again, and lasting the faults of the others.
	provisional []eval.Provisional
	lasting     eval.Faults
	secrets     secret.Set
	recorded    map[uint64]bool // see firstTime
	unchanged   []func(context.Context)
}

// Request says what a call is about. It does not change once checks run.
type Request struct {
	Type  string
	Class settings.Class
	// Began is when the request began, or for a replacement when its first plan did.
	Began flight.Tick
	// Config and State, the prior one, are nil if the request has none. Shape is theirs, if it is known.
	Config, State Values
	Shape         *value.Shape
	// Resource is nil unless a resource is being planned.
	Resource Resource
	// HasPrior means that the resource has a prior state, and SecondPlan that this is the second plan of
	// its replacement. Recreates means that this run has destroyed its old object.
	HasPrior, SecondPlan, Recreates bool
	// MayPrecedeDestroy means that the normal plan before a destroy has such a request, and the destroy has none.
	MayPrecedeDestroy bool
	// MayWait means that the request ends with AnswerQuestions. Others cannot wait for later requests.
	MayWait bool
}

// Resource is a resource that the host is planning.
type Resource interface {
	// Record returns nil if the model has no use for the resource.
	Record() *model.Record
	// Describe sets what the host knows of the subject by now.
	Describe(subject *eval.Subject)
	// Learn is told of the program that a chain is about to run, which the front may not have seen.
	Learn(ctx context.Context, p *check.Program)
}

type callKey struct{}

// New returns a call that begins now.
func New(s *Session, typeName string, class settings.Class) *Call {
	return &Call{Request: Request{Type: typeName, Class: class, Began: flight.Now()}, Session: func() *Session { return s }}
}

// Standalone returns a call for checks that no host serves. It keeps no answers and
// knows nothing of the run.
func Standalone(resolved settings.Settings, typeName string, dataSource bool, skipReason string) *Call {
	class := settings.Resource
	if dataSource {
		class = settings.DataSource
	}
	return New(NewSession(resolved, model.New(), skipReason), typeName, class)
}

// Attach returns a context that belongs to the call.
func (c *Call) Attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, callKey{}, c)
}

// Of returns the call that ctx belongs to, or nil.
func Of(ctx context.Context) *Call {
	c, _ := ctx.Value(callKey{}).(*Call)
	return c
}

// Served reports whether a host will show the findings.
func (c *Call) Served() bool { return c.Session().Activity != nil }

// Configured returns the named attributes of the request's configuration, or nil.
func (c *Call) Configured(names []string) map[string]any {
	if c.Config == nil {
		return nil
	}
	return c.Config.Object(names)
}

// SetMeta gives the client to the host that is configuring the provider, if any.
func SetMeta(ctx context.Context, meta any) {
	if c := Of(ctx); c != nil {
		c.meta.Store(&meta)
	}
}

// Meta returns what SetMeta was given, or nil if it was not called.
func (c *Call) Meta() *any { return c.meta.Load() }

// NotePrior keeps the secrets and documents of a prior state out of the call's messages.
func (c *Call) NotePrior(prior *value.Value) {
	c.AddSecrets(prior.Secrets())
	c.prior.Store(prior)
}

// Defer records that the provider has deferred its resources, and so has no client.
func (c *Call) Defer() { c.Session().Skip(SkipDeferred) }

// Active reports whether checks run at all, and logs why not.
func (c *Call) Active(ctx context.Context) bool {
	reason := c.whyInactive(ctx)
	if reason != "" {
		tflog.Debug(ctx, "Preflight checks skipped", map[string]any{"preflight_reason": reason})
	}
	return reason == ""
}

func (c *Call) whyInactive(ctx context.Context) string {
	s := c.Session()
	reason := s.SkipReason()
	if s.Off() {
		return "checks are off"
	}
	if reason == SkipUnconfigured && s.HasClient(ctx) {
		return ""
	}
	return reason
}

// Skips returns the entries to skip for the call's class.
func (c *Call) Skips() settings.Skips { return c.Session().Settings.Skip.For(c.Class) }

// Begin starts an evaluation on root, whose secrets must have been reified. The
// subject needs only what the call cannot know.
func (c *Call) Begin(ctx context.Context, subject eval.Subject, root *value.Value) *eval.Evaluation {
	s := c.Session()
	subject.Type, subject.Skips, subject.Began, subject.Observed = c.Type, c.Skips(), c.Began, c.observed(ctx)
	subject.Secrets = c.AddSecrets(root.Secrets()).With(s.BlockSecrets())
	s.NoteForms(root)
	if subject.Observed { // the checks' own logging is masked too
		subject.Secrets = c.secretsInFiles().With(subject.Secrets)
	}
	if c.Resource != nil && !subject.Stateless {
		c.Resource.Describe(&subject)
	}
	subject.Faulted = c.Faults()
	return s.Begin(ctx, subject, root)
}

// AddSecrets notes secrets, and returns all that the call has seen.
func (c *Call) AddSecrets(secrets secret.Set) secret.Set {
	c.Session().Secrets.Add(secrets)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.secrets = c.secrets.With(secrets)
	return c.secrets
}

// Faults returns the values that have had a finding so far.
func (c *Call) Faults() eval.Faults {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.faulted)
}

// Reify calls read, which runs the author's StateFuncs and DefaultFuncs, and reports
// whether that went well.
func (c *Call) Reify(ctx context.Context, read func()) bool {
	bug := panics.Catch(ctx, func() []outcome.Finding { read(); return nil })
	if bug != nil {
		bug[0].At, bug[0].Code, bug[0].Message = value.Of("", nil), outcome.ProviderBug, words.Own("a function in the schema panicked; the log has the stack")
		c.Collect(ctx, bug)
	}
	return bug == nil
}

// Check evaluates a whole tree on the value that read builds, and collects the findings.
func (c *Call) Check(ctx context.Context, subject eval.Subject, tree *check.Check, read func() *value.Value) {
	c.Collect(ctx, c.Evaluate(ctx, subject, tree, read))
}

// Evaluate is Check, but returns the findings.
func (c *Call) Evaluate(ctx context.Context, subject eval.Subject, tree *check.Check, read func() *value.Value) []outcome.Finding {
	var root *value.Value
	if !c.Reify(ctx, func() { root = read() }) {
		return nil
	}
	e := c.Begin(ctx, subject, root)
	e.Start(tree)
	return e.Wait()
}

// IfReplaced adds a function that checks the values which an update leaves out. It is
// called if the plan turns out to be a replacement: Terraform will then plan again
// from scratch, but drop that plan's warnings.
func (c *Call) IfReplaced(check func(context.Context)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unchanged = append(c.unchanged, check)
}

// CheckUnchanged calls the functions that IfReplaced was given.
func (c *Call) CheckUnchanged(ctx context.Context) {
	for _, check := range c.unchanged {
		check(ctx)
	}
}

// EndChecks says that the call starts no more checks. It drops what only those need, which is most of the
// request. An open question or a provisional finding keeps the call until the end of the run.
func (c *Call) EndChecks() {
	c.unchanged, c.faulted, c.Resource = nil, nil, checkedResource{c.record()}
}

// checkedResource is the Resource of a call that starts no more checks.
type checkedResource struct{ record *model.Record }

func (r checkedResource) Record() *model.Record               { return r.record }
func (checkedResource) Describe(*eval.Subject)                {}
func (checkedResource) Learn(context.Context, *check.Program) {}

// Detach returns a context that belongs to no call.
func Detach(ctx context.Context) context.Context { return context.WithValue(ctx, callKey{}, nil) }
