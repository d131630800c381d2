package oracle_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Uint64("first", 1, "the first seed")
	seeds     = flag.Uint64("seeds", 3, "how many seeds to walk")
	steps     = flag.Int("steps", 6, "how many applies each walk tries")
	everyWay  = flag.Bool("every-way", false, "apply each step with checks in every way, instead of in one")
	misses    = flag.Bool("misses", false, "print each failing apply that the plan does not flag, unless it is a listed limit")
)

// The plan must flag targetPercent of the foreseeable failures, in a run that has enough of them to tell.
const (
	targetPercent  = 90
	enoughFailures = 50
)

func TestWalk(t *testing.T) {
	tally := newTally()
	t.Cleanup(func() {
		t.Logf("steps by how they ended:\n%s", tally)
		if f := tally.sum(foreseeable); f.total >= enoughFailures && f.percent() < targetPercent {
			t.Errorf("the plan flags %d%% of the foreseeable failures; want %d%%", f.percent(), targetPercent)
		}
	})
	for i := range *seeds {
		seed := *firstSeed + i
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			walker{newRunner(t), seed, tally}.walk()
		})
	}
}

type walker struct {
	runner
	seed  uint64
	tally *tally
}

// walk goes on from the unchecked applies alone, so a seed gives the same steps
// whatever the checks do.
func (w walker) walk() {
	var applied config
	var afterApply, current world
	for step := 1; step <= *steps; step++ {
		next, tr := edit(w.seed, step, applied, current)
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

// compare checks the property on a trial that has applied without checks.
func (w walker) compare(before config, tr trial, unchecked outcome) {
	chosen := ways
	if !*everyWay {
		i := (w.seed + uint64(tr.epoch)) % uint64(len(ways))
		chosen = ways[i : i+1]
	}
	switch v, race := w.judge(tr, unchecked, chosen); {
	case race:
		w.tally.count("only wins a race")
	case v == nil:
		w.tally.count("applies, and ends the same with checks")
	case v.limit != "":
		w.tally.count("rejected, as documented: " + v.limit)
	default:
		w.tally.count("VIOLATION")
		w.t.Errorf("%s: %s-- configuration before --\n%s", w.place(tr), v, before)
	}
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
	plan := w.plan(w.on, tr)
	if len(plan.Errors()) == 0 && plan.failed() || strings.Contains(plan.Stdout, "Provider bug") || strings.Contains(plan.Stderr, "panic") {
		w.t.Errorf("%s: the plan breaks: %s\n%s", w.place(tr), plan.Result, tr.text)
	}
	failures := failuresOf(tr, w.uncheckedPlan(tr), unchecked)
	c, flags := failures[0].cause(), flagsOf(failures, plan)
	w.tally.countFailure(c, flags)
	if *misses && c.class != listed && flags.percent() == 0 {
		w.t.Logf("%s: %s-- configuration before --\n%s", w.place(tr), describeMiss(c, tr, unchecked, plan), before)
	}
}

func describeMiss(c cause, tr trial, unchecked, plan outcome) string {
	var b strings.Builder
	fmt.Fprintf(&b, "MISS: %s %s (foreseeable: %s), after %q with flags %q and taints %q\n", c.reason, c.detail, c.class, tr.edits, tr.flags, tr.taints)
	fmt.Fprintf(&b, "-- errors with checks off --\n%s-- warnings of the plan --\n%s", lines(unchecked.Errors()), lines(plan.Warnings()))
	fmt.Fprintf(&b, "-- planned --\n%v\n-- API before --\n%s-- configuration after --\n%s", unchecked.actions(), describe(tr.store), tr.text)
	return b.String()
}

// terraformMayRefuse reports whether random edits can earn this error. Any other is a bug in the walk.
func terraformMayRefuse(summary string) bool {
	return strings.HasPrefix(summary, "Cycle: ") || summary == "Cannot import non-existent remote object"
}

func (w walker) place(tr trial) string {
	return fmt.Sprintf("seed %d, step %d (repeat with -first %[1]d -seeds 1 -steps %[2]d)", w.seed, tr.epoch)
}
