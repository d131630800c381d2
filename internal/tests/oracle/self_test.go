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
			c, _ = edit(seed, step, c, world{})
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
