package oracle_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestJudgeReportsWrongRejection(t *testing.T) {
	t.Parallel()
	r := newRunner(t)
	tr := trial{text: fmt.Sprintf("resource \"walk_net\" \"n\" {\n  name = \"a\"\n  note = %q\n}\n", wronglyRejected)}
	v, race := r.judge(tr, r.mustApply(tr, order{}), ways)
	if race || v == nil || !strings.Contains(v.String(), "error: "+wronglyRejected) {
		t.Errorf("race = %t, violation = %v; want a violation with its diagnostic", race, v)
	}
}

func TestJudgeReportsAnotherEnd(t *testing.T) {
	t.Parallel()
	r := newRunner(t)
	tr := trial{text: `resource "walk_net" "n" { name = "a" }`}
	unchecked := r.mustApply(tr, order{})
	unchecked.state = regexp.MustCompile(`"private": ?"`).ReplaceAll(unchecked.state, []byte("${0}AAAA"))
	if v, _ := r.judge(tr, unchecked, []way{direct}); v == nil {
		t.Errorf("violation = %v; want one for the private data", v)
	}
}

// skipping turns off one check of every resource type of a kind.
func (r runner) skipping(kind, check string) runner {
	var entries []string
	for _, resourceType := range kindNamed(kind).types() {
		entries = append(entries, resourceType+"."+check)
	}
	r.on = r.on.With("TF_PREFLIGHT_SKIP=" + strings.Join(entries, ","))
	return r
}

// These are the first two steps of one of the default walks. The second exceeds the quota.
func TestGateFailsWithoutTheQuota(t *testing.T) {
	t.Parallel()
	if !*steer {
		t.Skip("the walk makes no mistake on purpose")
	}
	tally := newTally()
	walker{newRunner(t).skipping("disk", "storage_quota"), 2, tally}.walk(2)
	if err := tally.gate(1); err == nil || !strings.Contains(err.Error(), "flags 0%") {
		t.Errorf("gate = %v; want it to fail for a miss\n%s", err, tally)
	}
	if newTally().gate(1) == nil {
		t.Error("the gate passes with no failure to judge")
	}
}

func TestJudgeReportsAGuardedObjectThatIsDeleted(t *testing.T) {
	t.Parallel()
	r := newRunner(t).skipping("net", "guard")
	tr := r.trialAfter(fmt.Sprintf("resource \"walk_net\" \"n\" {\n  name = \"a\"\n  note = %q\n}\n", protectedNote), "")
	if r.judgeGuard(tr, outcome{}, []way{direct}) == nil {
		t.Error("no violation, although the guard is off")
	}
}

func TestWinningARaceIsNotReliable(t *testing.T) {
	t.Parallel()
	r := newRunner(t)
	tr := trial{text: `
resource "walk_net" "n" { name = "a" }
resource "walk_subnet" "s" {
  name = "b"
  net  = "a"
}`}
	const quiet = 2 * time.Second
	won := r.mustApply(tr, order{func(w write) bool { return w.Kind == "subnet" }, quiet})
	if r.reliable(tr, won, quiet) {
		t.Error("a subnet that does not depend on its new net counts as reliable")
	}
}

func TestEditsDependOnlyOnTheSeed(t *testing.T) {
	walk := func(seed uint64) (texts []string) {
		var c config
		for step := 1; step <= 100; step++ {
			c, _ = edit(seed, step, nil, c, world{})
			texts = append(texts, c.String())
		}
		return texts
	}
	if diff := cmp.Diff(walk(1), walk(1)); diff != "" {
		t.Errorf("one seed gives two walks:\n%s", diff)
	}
	if cmp.Equal(walk(1), walk(2)) {
		t.Error("two seeds give one walk")
	}
}
