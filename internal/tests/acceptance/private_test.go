package acceptance_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestStateHasOnlyTheSDKsPrivateData(t *testing.T) {
	checked := newLab(t, "private").use("resources")
	plain := openLab(t, "private").use("resources").with("LAB_SDK=plain")
	for _, step := range []struct{ name, command string }{
		{"create", "apply"},
		{"update", "apply -var note=edited"},
		{"replacement", "apply -var note=edited -var generation=2"},
		{"no change", "apply -var note=edited -var generation=2 -refresh=false"},
		{"refresh", "refresh -var note=edited -var generation=2"},
	} {
		checked.run(step.command)
		plain.run(step.command)
		want := plain.privateData()
		if want["lab_host.web"] == "" {
			t.Fatalf("%s: the SDK has stored no private data", step.name)
		}
		if diff := cmp.Diff(want, checked.privateData()); diff != "" {
			t.Errorf("%s: private data (-SDK +Preflight):\n%s", step.name, diff)
		}
	}
}
