package oracle_test

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// TestCases checks the property on each archive in testdata, whose two files are
// the configuration before and after. Most are reduced from a walk.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			r := newRunner(t)
			tr := r.trialAfter(string(archive.Files[0].Data), string(archive.Files[1].Data))
			if v, race := r.judge(tr, r.mustApply(tr, order{}), ways); race {
				t.Error("the case applies only by winning a race")
			} else if v != nil {
				t.Error(v)
			}
		})
	}
}

// trialAfter applies before, and returns the trial of changing that to after.
func (r runner) trialAfter(before, after string) trial {
	r.t.Helper()
	return trial{world: r.mustApply(trial{text: before, epoch: 1}, order{}).world, text: after, epoch: 2}
}

func (r runner) mustApply(tr trial, o order) outcome {
	r.t.Helper()
	unchecked := r.unchecked(tr, o)
	if unchecked.failed() {
		r.t.Fatalf("with checks off: %s", unchecked.Result)
	}
	return unchecked
}
