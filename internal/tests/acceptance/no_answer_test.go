package acceptance_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

const notChecked = "Value was not checked"

func TestOutcomes(t *testing.T) {
	t.Parallel()
	const e, w = "error", "warning"
	rows := []struct {
		probe, text string
		severity    [3]string // on, warn, strict
	}{
		{"rejected", "told to reject", [3]string{e, w, e}},
		{"warned", "told to warn", [3]string{w, w, w}},
		{"unavailable", "Reason: told to shrug", [3]string{w, w, e}},
		{"timed_out", notChecked, [3]string{w, w, e}},
		{"timed_out_without_context", notChecked, [3]string{w, w, e}},
		{"dropped", notChecked, [3]string{w, w, e}},
		{"finder_failed", notChecked, [3]string{w, w, e}},
		{"panicked", "This is a bug in the provider", [3]string{e, w, e}},
		{"mistyped", "This is a bug in the provider", [3]string{e, w, e}},
	}
	for i, mode := range []string{"on", "warn", "strict", "off"} {
		t.Run(mode, func(t *testing.T) {
			l := newLab(t, "no_answer").use("outcomes").with("TF_PREFLIGHT="+mode, "TF_PREFLIGHT_TIMEOUT=2s")
			l.api.inject(hangs, "image", "licence")
			l.api.inject(drops, "medium")
			l.api.inject(fails, "subnet")
			if mode == "off" {
				l.run("plan").changes(tfcli.Changes{Add: len(rows) + 1}).asked()
				return
			}
			var want []finding
			for _, row := range rows {
				want = append(want, finding{row.severity[i], "lab_probe." + row.probe, []string{row.text}})
			}
			l.run("plan", want...)
		})
	}
}

func TestCheckThatExitsItsGoroutine(t *testing.T) {
	newLab(t, "no_answer").use("exiting").run("plan",
		rejects("lab_probe.exiting", "Provider bug in the check of exiting"),
		rejects("lab_probe.exiting", "told to reject"),
	)
}

// planText plans as a person would, and verifies that the plan passes with one
// warning about unanswered checks.
func (l lab) planText(resources int) {
	l.t.Helper()
	got := l.RunText("plan", "-no-color", fmt.Sprint("-var=n=", resources))
	if n := strings.Count(got.Stdout, "Warning: "+notChecked); got.ExitCode != 0 || n != 1 {
		l.t.Fatalf("want a plan that passes with one folded warning, got %d: %s", n, got)
	}
}

func TestHungAPIIsLeftAlone(t *testing.T) {
	const resources = 200
	l := newLab(t, "no_answer").use("fleet").with("TF_PREFLIGHT_TIMEOUT=1s")
	l.api.inject(hangs, "image", "licence", "subnet")
	l.planText(resources)
	for _, kind := range []string{"image", "licence", "subnet"} {
		if n := l.api.finds(kind); n == 0 || n > resources/4 {
			t.Errorf("%d requests for a %s, want 1 to %d", n, kind, resources/4)
		}
	}
}

func TestBrokenEndpointSilencesNoOther(t *testing.T) {
	t.Parallel()
	for name, f := range map[string]fault{"hangs": hangs, "fails": fails} {
		t.Run(name, func(t *testing.T) {
			const resources = 40
			l := newLab(t, "no_answer").use("one endpoint").with("TF_PREFLIGHT_TIMEOUT=2s")
			l.api.inject(f, "image")
			got := l.Run("plan", fmt.Sprint("-var=n=", resources))
			wrong := rejects("lab_probe.after", `the API refuses the medium "wrong"`)
			if errs := got.Errors(); len(errs) != 1 || !wrong.matches(errs[0]) {
				t.Errorf("want only the wrong medium rejected, got %s", got)
			}
			for _, d := range got.Warnings() {
				if !warns("", notChecked, "Attribute: image").matches(d) {
					t.Errorf("want warnings only about images, got %s", d)
				}
			}
			// A request that fails at once is retried, so only those that hang are counted.
			if n := l.api.finds("image"); n == 0 || f == hangs && n >= resources {
				t.Errorf("%d requests for an image from %d resources", n, resources)
			}
		})
	}
}

// BenchmarkHungAPI reports how much longer a plan of 1,000 resources takes at
// default settings when the API never answers a check. Each resource has values
// of its own for three endpoints.
func BenchmarkHungAPI(b *testing.B) {
	const resources = 1000
	l := openLab(b, "no_answer").use("fleet")
	kinds := []string{"image", "licence", "subnet"}
	for i := range resources {
		for _, kind := range kinds {
			l.api.add(fmt.Sprintf("%s/v%d", kind, i))
		}
	}
	var sound, hung time.Duration
	for b.Loop() {
		l.api.inject(healthy, kinds...)
		start := time.Now()
		if got := l.RunText("plan", "-no-color", fmt.Sprint("-var=n=", resources)); got.ExitCode != 0 || strings.Contains(got.Stdout, notChecked) {
			b.Fatal(got)
		}
		sound += time.Since(start)

		l.api.inject(hangs, kinds...)
		start = time.Now()
		l.planText(resources)
		hung += time.Since(start)
	}
	b.ReportMetric(sound.Seconds()/float64(b.N), "healthy-s/plan")
	b.ReportMetric((hung-sound).Seconds()/float64(b.N), "extra-s/plan")
}
