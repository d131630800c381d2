package eval

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// maxChecks is the most checks that one resource starts.
const maxChecks = 50_000

// scope is what a check inherits from those around it.
type scope struct {
	shared    *Shared
	subject   *Subject
	client    any
	always    bool
	uncached  bool
	once      bool     // the answer is neither kept nor shared, though those of look-ups in it are
	tentative bool     // the check is a condition, or an AnyOf has a later branch
	check     string   // the name of the one at the top
	direct    bool     // an author's code has called the check
	sees      []string // the kinds that the rule in hand reads from the plan
	reword    func(*outcome.Finding)
	after     flight.Tick // answers from before it are not used
	age       *age        // of the answers that the task in hand has used
	watch     *stopwatch  // of the task in hand, if it is observed
	// unsettled is set if the final task in hand rests on a change that is yet to be applied.
	unsettled *atomic.Bool
}

// walker starts the checks of a tree on one goroutine, then waits for them.
type walker struct {
	scope scope
	// top is false inside logic, where every check is due.
	top     bool
	skipped []outcome.Finding // the provisional ones, or all if the subject is observed
	tasks   []task
	dropped int
}

// evaluate runs c on v as one step of an enclosing check.
func (sc scope) evaluate(ctx context.Context, c *check.Check, v *value.Value) []outcome.Finding {
	sc.reword, sc.watch = nil, nil
	w := walker{scope: sc}
	w.walk(ctx, sc, c, v)
	return w.wait(ctx, v)
}

func (w *walker) walk(ctx context.Context, sc scope, c *check.Check, v *value.Value) {
	sc.always = sc.always || c.Always
	sc.uncached = sc.uncached || c.Uncached
	switch {
	case v != nil && c.Op == check.OpDerive && v.Fault != nil:
		w.start(ctx, sc, derivationFault(ctx), v)
	case v == nil || c.OnlyDeclares():
	case w.top && v.Parent == nil && c.Op != check.OpAll && c.Stage() != sc.subject.Stage:
	case v.State == value.Unset:
		w.skip(c, v, skipUnset)
	case v.State == value.Unknown:
		w.skip(c, v, skipUnknown)
	case c.Through && v.Shape.Type == value.List:
		for _, item := range v.Items {
			w.walk(ctx, sc, c, item)
		}
	case c.Op == check.OpExpand:
		if expanded, reword := c.Expand(v); expanded != nil {
			if reword != nil {
				sc.reword = reword
			}
			w.walk(ctx, sc, expanded, v)
		}
	case !c.Structural() || c.Applies(v.Shape) != nil:
		w.start(ctx, sc, c, v)
	case w.top && v.Same && !sc.always && !sc.subject.Unchanged && !c.MayRunUnchanged():
		w.skip(c, v, skipUnchanged)
	default:
		w.descend(ctx, sc, c, v)
	}
}

func hasParents(c *check.Check) bool {
	return len(c.Parents) > 0 || slices.ContainsFunc(c.Parts, hasParents)
}

func (w *walker) descend(ctx context.Context, sc scope, c *check.Check, v *value.Value) {
	visit := func(v *value.Value) {
		for _, part := range c.Parts {
			w.walk(ctx, sc, part, v)
		}
	}
	switch c.Op {
	case check.OpAll:
		visit(v)
	case check.OpField:
		child := v.Child(c.Name)
		if !w.top && (child == nil || child.State == value.Unset) { // no verdict for Not or When to act on
			w.tasks = append(w.tasks, task{at: v, wait: ready(skipUnset.findings())})
		}
		visit(child)
	case check.OpEach:
		for _, item := range v.Items {
			visit(item)
		}
	case check.OpKeys:
		for _, entry := range v.Items {
			visit(entry.KeyValue())
		}
	}
}

// start begins the check c if it is due.
func (w *walker) start(ctx context.Context, sc scope, c *check.Check, v *value.Value) {
	if w.top && sc.subject.Final {
		sc.unsettled = &atomic.Bool{}
	}
	t := task{scope: sc, check: c, at: v, name: nameOf(c, v)}
	why := w.reasonToSkip(sc, c, v)
	switch {
	case why != reason{}:
	case sc.subject.NoClient != "":
		why = reason{outcome.NoClient, sc.subject.NoClient}
	case sc.subject.Later:
		why = skipChanging
	}
	if why != (reason{}) {
		w.skipTask(&t, why)
		return
	}
	if len(w.tasks) >= maxChecks {
		w.dropped++
		return
	}
	t.combined = !v.Shape.Type.Scalar() || hasParents(c)
	if w.observed() {
		t.scope.watch = &stopwatch{started: time.Now()}
	}
	if w.top {
		t.scope.age, t.scope.check = &age{}, t.name
	}
	t.start(ctx)
	w.tasks = append(w.tasks, t)
}

func (w *walker) observed() bool { return w.top && w.scope.subject.Observed }

// skipTask is skip for a check that was ready to start, and that the gate may yet run.
func (w *walker) skipTask(t *task, why reason) {
	f := why.findings()[0]
	if !w.top || t.scope.subject.Final || !waitsForAnother(f) {
		w.skip(t.check, t.at, why)
		return
	}
	f.At, f.Check, f.Origin, f.Provisional = t.at, t.name, t.origin(), true
	w.skipped = append(w.skipped, f)
}

// waitsForAnother reports whether a check has not run because of another change, or another finding.
func waitsForAnother(f outcome.Finding) bool {
	return f.Kind == outcome.Pending && (f.Code == outcome.Planned || f.Code == outcome.Faulted)
}

// skip gives a check that does not run its outcome.
func (w *walker) skip(c *check.Check, v *value.Value, why reason) {
	if !w.observed() || why == skipChecked {
		return
	}
	judges := func(c *check.Check) bool { return !c.Structural() && !c.OnlyDeclares() }
	if slices.ContainsFunc(slices.Collect(c.All()), judges) {
		f := why.findings()[0]
		f.At, f.Check = v, nameOf(c, v)
		w.skipped = append(w.skipped, f)
	}
}
