package oracle_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// A trial is one apply, with all that is needed to repeat it.
type trial struct {
	world         // before the apply, and after any drift
	text   string // of main.tf
	flags  []string
	taints []string // addresses to taint first
	epoch  int      // makes the new ids differ from those of other trials
	edits  []string // for messages
}

// An outcome is how a trial ended.
type outcome struct {
	world
	tfcli.Result         // of the last command
	writes       []write // that succeeded
}

func (o outcome) failed() bool { return o.ExitCode != 0 }

// actions returns what the plan does, such as "replace", by address. The apply of a saved plan may not say.
func (o outcome) actions() map[string]string {
	actions := map[string]string{}
	for line := range strings.Lines(o.Stdout) {
		var m struct {
			Type   string
			Change struct {
				Action   string
				Resource struct{ Addr string }
			}
		}
		if json.Unmarshal([]byte(line), &m) == nil && m.Type == "planned_change" {
			actions[m.Change.Resource.Addr] = m.Change.Action
		}
	}
	return actions
}

// A runner runs trials in one workspace, against an API of its own.
type runner struct {
	t       *testing.T
	api     *api
	on, off clitest.Workspace
}

func newRunner(t *testing.T) runner {
	t.Helper()
	a := newAPI(t)
	w := clitest.NewWorkspace(t, "").With(endpointVariable + "=" + a.url)
	return runner{t, a, w, w.With("TF_PREFLIGHT=off")}
}

func (r runner) statePath() string { return filepath.Join(r.on.Dir, "terraform.tfstate") }

// restore puts the workspace and the API as they are before the trial.
func (r runner) restore(tr trial, o order) {
	r.t.Helper()
	r.api.reset(tr.store, tr.epoch, o)
	r.on.Write(tr.text)
	err := os.RemoveAll(r.statePath())
	if len(tr.state) > 0 {
		err = os.WriteFile(r.statePath(), tr.state, 0o600)
	}
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r runner) run(w clitest.Workspace, subcommand string, args ...string) outcome {
	r.t.Helper()
	o := outcome{Result: w.Run(subcommand, args...)}
	o.store, o.writes = r.api.content()
	var err error
	if o.state, err = os.ReadFile(r.statePath()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.t.Fatal(err)
	}
	return o
}

// taint returns the trial with its taints in the state.
func (r runner) taint(tr trial) trial {
	r.t.Helper()
	for _, address := range tr.taints {
		r.restore(tr, order{})
		o := r.run(r.off, "taint", address)
		if o.failed() {
			r.t.Fatalf("taint %s: %s", address, o.Result)
		}
		tr.state = o.state
	}
	return tr
}

// unchecked applies with checks off. No write waits for a free slot, so only
// Terraform's graph and the order decide which comes first.
func (r runner) unchecked(tr trial, o order) outcome {
	r.t.Helper()
	r.restore(tr, o)
	return r.run(r.off, "apply", slices.Concat(tr.flags, []string{"-parallelism=100"})...)
}

// plan saves a plan as planFile.
func (r runner) plan(w clitest.Workspace, tr trial) outcome {
	r.t.Helper()
	r.restore(tr, order{})
	return r.run(w, "plan", slices.Concat(tr.flags, []string{"-out=" + planFile})...)
}

const planFile = "saved.tfplan"

// uncheckedPlan returns what Terraform plans with checks off, which must succeed.
func (r runner) uncheckedPlan(tr trial) plan {
	r.t.Helper()
	if o := r.plan(r.off, tr); o.failed() {
		r.t.Fatalf("plan with checks off: %s", o.Result)
	}
	shown := r.off.RunText("show", "-json", planFile)
	p, err := parsePlan(shown.Stdout, tr.state)
	if err != nil {
		r.t.Fatalf("show: %v: %s", err, shown)
	}
	return p
}

// A way is one way to apply with checks on.
type way string

const (
	savedPlan          way = "a saved plan"
	direct             way = "a plain apply"
	savedUncheckedPlan way = "a plan saved with checks off"
)

var ways = []way{savedPlan, direct, savedUncheckedPlan}

func (r runner) checked(tr trial, w way) outcome {
	r.t.Helper()
	planner := r.on
	switch w {
	case direct:
		r.restore(tr, order{})
		return r.run(r.on, "apply", tr.flags...)
	case savedUncheckedPlan:
		planner = r.off
	}
	if plan := r.plan(planner, tr); plan.failed() {
		return plan
	}
	return r.run(r.on, "apply", planFile)
}
