package oracle_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

var (
	firstSeed = flag.Uint64("first", 1, "the first seed")
	seeds     = flag.Uint64("seeds", 3, "how many seeds to walk")
	steps     = flag.Int("steps", 8, "how many applies each walk tries")
	steer     = flag.Bool("steer", true, "make a mistake at every second step")
	everyWay  = flag.Bool("every-way", false, "apply each step with checks in every way, instead of in one")
	misses    = flag.Bool("misses", false, "print each failing apply that the plan does not flag, unless it is a listed limit")
)

func TestWalk(t *testing.T) {
	clitest.Setup(t)
	t.Parallel()
	tally := newTally()
	t.Cleanup(func() {
		t.Logf("steps by how they ended:\n%s", tally)
		if err := tally.gate(enoughFailures()); err != nil {
			t.Error(err)
		}
	})
	for i := range *seeds {
		seed := *firstSeed + i
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			walker{newRunner(t), seed, tally}.walk(*steps)
		})
	}
}

// enoughFailures is half the steered steps, so that the gate cannot pass for want of
// failures. It is 0 if only a few steps are repeated.
func enoughFailures() int {
	steered := int(*seeds) * (*steps / 2)
	if !*steer || steered < 2*len(mistakes) {
		return 0
	}
	return steered / 2
}

type walker struct {
	runner
	seed  uint64
	tally *tally
}

// walk goes on from the unchecked applies alone, so a seed gives the same steps
// whatever the checks do.
func (w walker) walk(steps int) {
	var applied config
	var afterApply, current world
	for step := 1; step <= steps; step++ {
		next, tr := edit(w.seed, step, w.mistake(step), applied, current)
		tr = w.taint(tr)
		unchecked := w.unchecked(tr, inWaves)
		if !unchecked.failed() {
			w.compare(applied, tr, unchecked)
			applied, afterApply, current = next, unchecked.world, unchecked.world
			continue
		}
		w.measure(applied, tr, unchecked)
		// The edits are undone. Now and then, what the failed apply did stays for one step.
		if current = afterApply; step%3 == 0 {
			current = unchecked.world
		}
	}
}

// mistake returns nil for a step that is not steered. Any three seeds in a row, of eight
// steps each, make every mistake twice.
func (w walker) mistake(step int) *namedEdit {
	if !*steer || step%2 == 1 {
		return nil
	}
	return &mistakes[(4*w.seed+uint64(step/2))%uint64(len(mistakes))]
}

func (w walker) ways(tr trial) []way {
	if *everyWay {
		return ways
	}
	i := (w.seed + uint64(tr.epoch)) % uint64(len(ways))
	return ways[i : i+1]
}

// compare checks the properties on a trial that has applied without checks.
func (w walker) compare(before config, tr trial, unchecked outcome) {
	if tr.deletesGuarded(unchecked) {
		w.checkGuard(before, tr, unchecked)
	} else if v, race := w.judge(tr, unchecked, w.ways(tr)); race {
		w.tally.count("only wins a race")
	} else {
		w.record(before, v, "applies, and ends the same with checks")
	}
}

func (w walker) checkGuard(before config, tr trial, unchecked outcome) {
	w.record(before, w.judgeGuard(tr, unchecked, w.ways(tr)), "would delete a guarded object, which survives with checks")
}

func (w walker) record(before config, v *violation, otherwise string) {
	if v == nil {
		w.tally.count(otherwise)
		return
	}
	w.tally.count("VIOLATION")
	w.t.Errorf("%s: %s-- configuration before --\n%s", w.place(v.trial), v, before)
}

// measure records whether the plan flags a trial that has failed without checks.
func (w walker) measure(before config, tr trial, unchecked outcome) {
	if !slices.ContainsFunc(unchecked.Errors(), isRefusal) {
		if len(unchecked.Errors()) == 0 || !terraformMayRefuse(unchecked.Errors()[0].Summary) {
			w.t.Fatalf("%s: the apply fails, but not in the API: %s\n%s", w.place(tr), unchecked.Result, tr.text)
		}
		w.tally.count("Terraform refuses the configuration")
		return
	}
	changes := w.uncheckedPlan(tr)
	if tr.plansToDeleteGuarded(changes) { // The guard's error may hide every other finding.
		w.checkGuard(before, tr, unchecked)
		return
	}
	plan := w.plan(w.on, tr)
	if len(plan.Errors()) == 0 && plan.failed() || strings.Contains(plan.Stdout, "Provider bug") || strings.Contains(plan.Stderr, "panic") {
		w.t.Errorf("%s: the plan breaks: %s\n%s", w.place(tr), plan.Result, tr.text)
	}
	failures := failuresOf(tr, changes, unchecked)
	c, flags := failures[0].cause(), flagsOf(failures, plan)
	w.tally.countFailure(c, flags)
	if *misses && c.class != listed && flags.percent() == 0 {
		w.t.Logf("%s: %s-- configuration before --\n%s", w.place(tr), describeMiss(c, tr, unchecked, plan), before)
	}
}

func describeMiss(c cause, tr trial, unchecked, plan outcome) string {
	var b strings.Builder
	fmt.Fprintf(&b, "MISS: %s %s (foreseeable: %s), after %q with flags %q and taints %q\n", c.reason, c.detail, c.class, tr.edits, tr.flags, tr.taints)
	fmt.Fprintf(&b, "-- errors with checks off --\n%s-- findings of the plan --\n%s", lines(unchecked.Errors()), lines(plan.Diagnostics))
	fmt.Fprintf(&b, "-- planned --\n%v\n-- API before --\n%s-- configuration after --\n%s", unchecked.actions(), describe(tr.store), tr.text)
	return b.String()
}

// terraformMayRefuse reports whether random edits can earn this error. Any other is a bug in the walk.
func terraformMayRefuse(summary string) bool {
	return strings.HasPrefix(summary, "Cycle: ") || summary == "Cannot import non-existent remote object"
}

func (w walker) place(tr trial) string {
	return fmt.Sprintf("seed %d, step %d (repeat with -first %[1]d -seeds 1 -steps %[2]d -steer=%t)", w.seed, tr.epoch, *steer)
}
