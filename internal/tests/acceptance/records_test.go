package acceptance_test

import (
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
)

// At apply, the request's configuration has the name that the plan has ignored.
func TestIgnoredNameIsFreeForAnotherResource(t *testing.T) {
	onBothFronts(t, "records", func(l lab) {
		l.use("net").run("apply")
		l.use("ignored name").run("apply").sent("update", "net/first").sent("create", "net/second")
	})
}

// The SDK cannot move a resource to another type.
func TestTaintedResourceThatMovesToAnotherTypeKeepsItsName(t *testing.T) {
	l := newCloud(t, "records", fronts.Framework6)
	if !l.CLI.AtLeast("1.10") {
		t.Skipf("%s may not move a resource to another type", l.CLI)
	}
	l.use("net").run("apply")
	l.run("taint cloud_net.old")
	l.use("moved to another type").run("apply")
}

func TestRemovedResourceThatIsGoneGivesNoQuotaBack(t *testing.T) {
	onBothFronts(t, "records", func(l lab) {
		l.use("disk").run("apply")
		l.use("larger disk").run("plan -var size=100")
		l.api.retire("disk/old")
		l.run("plan -var size=101", rejects("", exceedsQuota))
	})
}

func TestUnknownNameExcusesNoTypoInTheNextRunOfTerraformTest(t *testing.T) {
	got := newLab(t, "records").use("module").test("an unknown name, then a typo")
	if !strings.Contains(got.Stdout, "1 passed, 1 failed") || !strings.Contains(got.Stderr, `Error: role "admni" does not exist`) {
		t.Error(got)
	}
}
