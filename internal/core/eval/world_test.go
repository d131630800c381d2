package eval

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/journal"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reify"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// This file has what the table tests share: a small API, and a run that steps the model as the host does.

// attributes is a state or a configuration. nil is null.
type attributes = map[string]any

const unknown = value.Sentinel

// api is the meta of the checks.
type api struct {
	names []string // as "net" or "net/subnet"
	free  int64
	down  bool
	// latency is that of a listing.
	latency time.Duration
}

var errDown = outcome.Unavailable(errors.New("the API is down"))

func (a *api) list(parents []string) (names []string, _ error) {
	time.Sleep(a.latency)
	if a.down {
		return nil, errDown
	}
	for _, name := range a.names {
		path := strings.Split(name, "/")
		if slices.Equal(path[:len(path)-1], parents) {
			names = append(names, path[len(path)-1])
		}
	}
	return names, nil
}

// named returns a check of a net or, with a parent, of a subnet in the net that the attribute names.
func named(op check.Op, parent ...string) *check.Check {
	c := &check.Check{Op: op, Name: "net"}
	for _, attribute := range parent {
		c.Name, c.Parents = "subnet", []check.Parent{{Kind: "net", Attribute: attribute}}
	}
	if op == check.OpExists || op == check.OpAvailable {
		list := func(_ context.Context, meta any, parents []string) ([]string, error) {
			return meta.(*api).list(parents)
		}
		c.Names = &check.Names{ListID: c.Name, List: list}
	}
	return c
}

func field(name string, parts ...*check.Check) *check.Check {
	return check.Group(check.OpField, name, parts...)
}

func rule(r check.Rule, inputs ...string) *check.Check {
	for _, path := range inputs {
		r.Inputs = append(r.Inputs, check.Input{Path: path})
	}
	r.ID = new(int)
	return &check.Check{Op: check.OpRule, Name: "rule", Rule: &r}
}

// objecting returns a rule that always objects, so that its finding shows whether it has run.
func objecting(r check.Rule, inputs ...string) *check.Check {
	r.Do = func(context.Context, []check.Arg, *check.Change, check.PlannedObjects, any) error {
		return errors.New("no")
	}
	return rule(r, inputs...)
}

// resourceType returns the program of a type with the required attributes name and size, and with net and peer. The API
// chooses a net that is not set.
func resourceType(parts ...*check.Check) *check.Program {
	shape := &value.Shape{Type: value.Object}
	for _, name := range []string{"name", "net", "peer", "size"} {
		attribute := shape.Child(name)
		if name == "size" {
			attribute.Type = value.Int
		}
		attribute.Required, attribute.Computed = name == "name" || name == "size", name == "net"
		shape.Fields = append(shape.Fields, attribute)
	}
	return check.Compile(shape, check.Group(check.OpAll, "", parts...))
}

var (
	nets     = resourceType(field("name", &check.Check{Op: check.OpProvide, Name: "net", Exposes: []string{"size"}}, named(check.OpAvailable)))
	subnets  = resourceType(field("name", named(check.OpProvide, "net"), named(check.OpAvailable, "net")))
	changers = resourceType(field("net", named(check.OpChange)))
)

func net(name string) attributes { return attributes{"name": name} }

func sizedNet(name string, size int) attributes { return attributes{"name": name, "size": size} }

func subnet(parent, name string) attributes { return attributes{"net": parent, "name": name} }

// run is one process of a provider.
type run struct {
	*Shared
	ctx context.Context
	api *api
}

// change is one resource of a run.
type change struct {
	of          *check.Program
	prior, next attributes
}

func (c change) action() model.Action {
	switch {
	case c.prior == nil:
		return model.Create
	case c.next == nil:
		return model.Delete
	}
	for name, v := range c.next {
		if c.prior[name] != v {
			return model.Update
		}
	}
	return model.NoChange
}

func (c change) facts(of attributes) (facts model.Facts) {
	if of != nil {
		AddFacts(&facts, c.of, reify.FromState.Object(c.of.Shape, c.of.Shape.FieldNames(), of), func(string) bool { return false })
	}
	return facts
}

func (c change) state() model.State {
	state := model.State{Type: "type", Facts: c.facts(c.prior)}
	if c.prior != nil {
		state.Identity = reify.FromState.Object(c.of.Shape, c.of.Shape.FieldNames(), c.prior).Identity()
	}
	return state
}

// plan returns the findings of all stages. subject has what the case adds.
func (r *run) plan(c change, subject Subject) (Subject, []outcome.Finding) {
	subject.Type, subject.Meta, subject.Began, subject.Observed = "type", r.api, flight.Now(), true
	subject.Action, subject.Programs = cmp.Or(subject.Action, c.action()), []*check.Program{c.of}
	if c.prior != nil {
		r.Model.ReadEnded(r.Model.ReadBegun(c.state()), c.state())
	}
	subject.Record = r.Model.PlanBegun(subject.Began, c.state(), c.facts(c.next)).Record
	r.Model.PlanMade(subject.Record, subject.Action, c.facts(c.next))

	shape, names := c.of.Shape, c.of.Shape.FieldNames()
	prior := reify.FromState.Object(shape, names, c.prior)
	root, stages := prior, []check.Stage{check.OfChange}
	if c.next != nil {
		root = reify.Proposal{Config: c.next, Planned: c.next, Prior: c.prior}.Object(shape, names)
		stages = []check.Stage{check.OfValues, check.OfQuotas, check.OfChange}
	}
	var findings []outcome.Finding
	for _, subject.Stage = range stages {
		if subject.Stage == check.OfChange {
			change := check.Change{Action: subject.Action, Prior: prior, Configured: root, Planned: root}
			subject.Event = &Event{Change: change, DeleteIsNext: subject.Final}
		}
		e := r.Begin(r.ctx, subject, root)
		e.Start(c.of.Root)
		findings = append(findings, e.Wait()...)
		subject.Faulted = subject.Faulted.Add(findings)
	}
	return subject, findings
}

// A step is something that happens in a run, apart from the plan that a case is about.
type step func(*run)

func steps(all ...step) []step { return all }

func planned(of *check.Program, prior, next attributes) step {
	return func(r *run) { r.plan(change{of, prior, next}, Subject{}) }
}

func applied(of *check.Program, prior, next attributes) step {
	return func(r *run) {
		c := change{of, prior, next}
		subject, _ := r.plan(c, Subject{})
		r.Model.ApplySucceeded(r.Model.ApplyBegun(subject.Began, c.state(), subject.Action, nil), c.facts(next))
	}
}

// inState is a state that has been read, and whose plan has not come.
func inState(of *check.Program, prior attributes) step {
	state := change{of: of, prior: prior}.state()
	return func(r *run) { r.Model.ReadEnded(r.Model.ReadBegun(state), state) }
}

func beingRead(of *check.Program, prior attributes) step {
	return func(r *run) { r.Model.ReadBegun(change{of: of, prior: prior}.state()) }
}

func inAnotherAlias(account string, why Announcement, of *check.Program, object attributes) step {
	return func(r *run) {
		other := NewShared(r.Settings, model.New())
		other.Journal, other.Settings.Account = r.Journal, account
		r.Journal.Configured("another block")
		defer r.Journal.Configured("own block")
		other.Announce(why, change{of: of}.facts(object).Objects, "")
	}
}

func apiHas(names ...string) step { return func(r *run) { r.api.names = names } }

func apiIsDown(r *run) { r.api.down = true }

func atTheGate(r *run) { r.Model.ApplyRequested() }

// ownAccount is that of the run in each case.
const ownAccount = "own"

// row is one case. A wanted outcome has the kind and code of each finding, as summarize gives them.
type row struct {
	before      []step
	of          *check.Program // in place of the table's
	prior, next attributes
	subject     Subject
	want        string

	// after are the steps between the plan and the looks below, each of which is left out if it is empty.
	after []step
	// early is what Look gives, and last what it gives once no more requests will come.
	early, last string
	// gate is what Recheck gives.
	gate string
}

// summarize leaves out the findings of other checks than the named ones.
func summarize(findings []outcome.Finding, checks []string) string {
	var all []string
	for _, f := range findings {
		text := f.Kind.String() + " " + string(f.Code)
		switch {
		case f.Kind == outcome.Passed || !slices.Contains(checks, f.Check):
			continue
		case f.Question != nil:
			text += " (open)"
		case f.Provisional:
			text += " (provisional)"
		}
		all = append(all, text)
	}
	return cmp.Or(strings.Join(all, ", "), "passes")
}

// runTable plans each row's resource in a run of its own, and compares the findings of the named checks.
func runTable(t *testing.T, of *check.Program, checks string, rows map[string]row) {
	for name, row := range rows {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { row.play(t, cmp.Or(row.of, of), strings.Fields(checks)) })
		})
	}
}

// newRun must be called in a synctest bubble.
func newRun(t *testing.T) *run {
	resolved, err := settings.Resolve(settings.Settings{Account: ownAccount})
	if err != nil {
		t.Fatal(err)
	}
	r := &run{Shared: NewShared(resolved, model.New()), ctx: t.Context(), api: &api{}}
	r.Journal, r.ServesTerraform = journal.New(), true
	t.Cleanup(r.Interrupt)
	return r
}

func (row row) play(t *testing.T, of *check.Program, checks []string) {
	r := newRun(t)
	compare := func(when, got, want string) {
		if got != want {
			t.Errorf("%s: %s, want %s", when, got, want)
		}
	}
	for _, step := range row.before {
		step(r)
	}
	_, findings := r.plan(change{of, row.prior, row.next}, row.subject)
	compare("at plan", summarize(findings, checks), row.want)
	for _, step := range row.after {
		step(r)
	}
	if row.early != "" {
		compare("at an early look", r.lookAt(findings, false, checks), row.early)
	}
	if row.last != "" {
		compare("at the last look", r.lookAt(findings, true, checks), row.last)
	}
	if row.gate != "" {
		atTheGate(r)
		compare("at the gate", summarize(r.recheck(findings), checks), row.gate)
	}
}

func (r *run) lookAt(findings []outcome.Finding, last bool, checks []string) string {
	stands, open := lookAtAll(r.ctx, findings, last)
	if open {
		return "open"
	}
	for i := range stands {
		stands[i].Code, stands[i].Question, stands[i].Provisional = stands[i].CodeOr(outcome.ByRule), nil, false
	}
	return summarize(stands, checks)
}

func (r *run) recheck(findings []outcome.Finding) []outcome.Finding {
	var provisional []Provisional
	var lasting []outcome.Finding
	for _, f := range findings {
		if f.Provisional {
			provisional = append(provisional, ProvisionalOf(f))
		} else {
			lasting = append(lasting, f)
		}
	}
	return r.Recheck(r.ctx, provisional, Faults{}.Add(lasting), func(f outcome.Finding) bool { return f.Kind == outcome.Rejected })
}
