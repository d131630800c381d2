package acceptance_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// failsWith runs a command whose errors depend on Terraform's order. There must be one, and each
// must have one of the texts.
func (l lab) failsWith(command string, texts ...string) {
	l.t.Helper()
	args := strings.Fields(command)
	got := l.Run(args[0], args[1:]...)
	unwanted := func(d tfcli.Diagnostic) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return rejects("", text).matches(d) })
	}
	if len(got.Diagnostics) == 0 || slices.ContainsFunc(got.Diagnostics, unwanted) {
		l.t.Errorf("%s: want only errors with one of %q, got %s", command, texts, got)
	}
}

const claimed = "is also claimed by another resource"

func TestCopiedBlockFailsInEitherOrder(t *testing.T) {
	onBothFronts(t, "whole_plan", func(l lab) {
		l.use("net").run("apply")
		l.use("net", "copy after it").run("plan", rejects("cloud_net.copy", "Another resource in this configuration has that name"))
		l.use("copy before it").failsWith("plan", claimed, "already exists")
		l.api.inject(readsSlowly, "net")
		l.use("net", "copy").failsWith("plan", claimed, "already exists")
		l.failsWith("plan -refresh=false", claimed, "already exists")
	})
}

func TestTwoNewResourcesWithOneName(t *testing.T) {
	onBothFronts(t, "whole_plan", func(l lab) {
		l.use("net", "copy").run("plan", rejects("", claimed))
		l.use("counted").run(`plan -var names=["a","b","a"]`, rejects("", `net "a"`, claimed))
	})
}

func TestResourceIsNotItsOwnDuplicate(t *testing.T) {
	onBothFronts(t, "whole_plan", func(l lab) {
		l.api.add("net/main")
		l.use("net", "import").run("apply").changes(tfcli.Changes{Import: 1})
		l.use("net").run("apply -var generation=2")
		l.run("apply -var generation=2 -replace=cloud_net.main")
		l.run("taint cloud_net.main")
		l.run("plan -var generation=2 -out=saved")
		l.run("apply saved").sent("create", "net/main")
	})
}

func TestNameThatChangesHands(t *testing.T) {
	onBothFronts(t, "whole_plan", func(l lab) {
		race := func(name string) finding { return warns("", `net "`+name+`" changes hands`, "moved block") }
		l.use("counted").run(`apply -var names=["a","b"]`)
		l.run(`plan -var names=["b","a"]`, race("a"), race("b"))
		l.run(`plan -var names=["b"]`, race("b"))
		l.use("relabelled").run("plan", race("a"))
		l.use("relabelled", "moved").run("plan")
	})
}

func TestNamesChangeHandsAtLowParallelism(t *testing.T) {
	l := newCloud(t, "whole_plan", fronts.Schema).use("counted")
	l.run(`apply -var names=["a","b","c","d","e"]`)
	l.tolerated = []string{"changes hands", "may be taken"}
	l.run(`plan -var names=["b","c","d","e"] -parallelism=2`)
}

func TestDanglingName(t *testing.T) {
	onBothFronts(t, "whole_plan", func(l lab) {
		dangling := warns("", `net "main" is still named`)
		l.use("net", "host by reference").run("apply")
		l.run("plan -var name=renamed")
		l.use("net", "host by literal").run("plan -var name=renamed", dangling)
		l.run("plan -var generation=2")
		l.use("host by literal").run("plan", dangling).asked()
		l.use("net", "host by literal").run("destroy")
	})
}

func TestQuotaOfMoreResourcesThanTerraformPlansAtOnce(t *testing.T) {
	l := newCloud(t, "whole_plan", fronts.Schema).use("many volumes")
	report := filepath.Join(t.TempDir(), "report.jsonl")
	l.with("TF_PREFLIGHT_REPORT="+report).run("plan -var label=a -var size=8", rejects("", "it needs 200 more, and 100 is free"))
	if lines, err := os.ReadFile(report); bytes.Count(lines, []byte(`"quota":{`)) != 25 {
		t.Errorf("want an outcome of the quota for each of 25 volumes, got %s, %v", lines, err)
	}
	l.run("apply -var label=a -var size=4")
	for range 3 {
		l.run("plan -var label=b -var size=4 -parallelism=3").changes(tfcli.Changes{Add: 25, Remove: 25})
	}
}

func TestQuota(t *testing.T) {
	onBothFronts(t, "whole_plan", func(l lab) {
		requests := func(want int) {
			l.t.Helper()
			if got := len(l.api.seen("free")); got != want {
				l.t.Errorf("%d requests for the quota, want %d", got, want)
			}
		}
		l.use("volumes").failsWith("plan -var sizes=[40,40,40]", "storage in GB: it needs 120 more, and 100 is free")
		l.run("apply -var sizes=[60]")
		l.run("plan -var sizes=[70]")
		requests(1)
		l.run("plan -var sizes=[60] -var generation=2 -out=saved")
		requests(0)
		l.run("apply saved")
		l.run("taint cloud_volume.v[0]")
		l.run("apply -var sizes=[60,10,10,10,10] -var generation=2 -parallelism=2").changes(tfcli.Changes{Add: 5, Remove: 1})
		l.failsWith("plan -var sizes=[60,10,10,10,11] -var generation=2", "it needs 1 more, and 0 is free")
	})
}
