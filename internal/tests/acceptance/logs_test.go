package acceptance_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// logged verifies Preflight's entries in a log in JSON, each as its path and
// its outcome or reason. Attributes that are not set are left out.
func (r result) logged(want ...string) {
	r.lab.t.Helper()
	var got []string
	for line := range strings.Lines(r.Stderr) {
		var entry struct {
			Level    string   `json:"@level"`
			Message  string   `json:"@message"`
			Type     string   `json:"tf_resource_type"`
			Path     string   `json:"preflight_path"`
			Outcome  string   `json:"preflight_outcome"`
			Reason   string   `json:"preflight_reason"`
			Duration *float64 `json:"preflight_duration_ms"`
		}
		if json.Unmarshal([]byte(line), &entry) != nil || !strings.HasPrefix(entry.Message, "Preflight") || entry.Reason == "not set" {
			continue
		}
		if entry.Level != "debug" || (entry.Reason == "") != (entry.Duration != nil) {
			r.lab.t.Errorf("want the debug level, and a duration for each check that ran: %s", line)
		}
		got = append(got, strings.Trim(entry.Type+"."+entry.Path, ".")+": "+strings.TrimSpace(entry.Outcome+" "+entry.Reason))
	}
	slices.Sort(got)
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Compact(got)); diff != "" {
		r.lab.t.Errorf("log (-want +got):\n%s", diff)
	}
}

func TestLogShowsEachCheck(t *testing.T) {
	l := newLab(t, "logs")
	l.use("before").run("apply")
	l.api.inject(fails, "medium")
	l = l.use("after").with("TF_LOG=json", "TF_PREFLIGHT_SKIP=lab_server.licence")
	l.run("plan",
		rejects("lab_server.web", `subnet "wrong"`), warns("lab_server.web", "deprecated"), warns("lab_server.web", notChecked),
	).logged(
		"lab_server.name: skipped unchanged",
		"lab_server.image: passed",
		"lab_server.image: warned",
		"lab_server.licence: skipped listed to be skipped",
		"lab_server.subnet_list.0: skipped unchanged",
		"lab_server.subnet_list.1: passed",
		"lab_server.subnet_list.2: rejected",
		"lab_server.subnet_list.3: postponed not known until apply",
		"lab_server.disk.0.medium: unanswered",
		"lab_server: passed", // the rule
	)
	l.with("TF_PREFLIGHT=off").run("plan").logged(": checks are off", "lab_server: checks are off")
}

func TestLogAtTheDebugLevel(t *testing.T) {
	l := newLab(t, "logs").use("before")
	const entry = "Preflight check finished"
	if log := l.with("TF_LOG=debug").run("plan").Stderr; !strings.Contains(log, entry) || !strings.Contains(log, "preflight_path=subnet_list.0") {
		t.Errorf("the debug log does not show the check of subnet_list.0:\n%s", log)
	}
	if strings.Contains(l.with("TF_LOG=info").run("plan").Stderr, entry) {
		t.Error("the info log shows checks")
	}
}

func TestLogSaysWhyAProviderRunsNoCheck(t *testing.T) {
	const reason = ": the provider block has a value that is not known until apply"
	newLab(t, "logs").use("unknown block", "before").with("TF_LOG=json").run("plan").logged(reason, "lab_server"+reason)
}
