package acceptance_test

import (
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func TestDryRun(t *testing.T) {
	onBothFronts(t, "rules", func(l lab) {
		l.use("cluster").run("plan -var label=forbidden", rejects("cloud_cluster.db", "the dry run objects to the label"))
		l.run("apply").sent("validate", "cluster/db")
		l.run("apply -var label=edited").changes(tfcli.Changes{Change: 1}).sent("validate")
		l.run("plan -var label=edited").changes(tfcli.Changes{}).sent("validate").asked()
	})
}

func TestDryRunWaitsForANetInTheSamePlan(t *testing.T) {
	onBothFronts(t, "rules", func(l lab) {
		got := l.use("cluster in a new net").with("TF_LOG_PROVIDER=debug").run("plan").sent("validate")
		if why := "net names an object that this plan has yet to create or change"; !strings.Contains(got.Stderr, why) {
			l.t.Errorf("the log lacks %q", why)
		}
		l.run("apply").sent("validate", "cluster/db", "net/main")
	})
}

func TestReplacementGetsNoDryRunOfACreate(t *testing.T) {
	onBothFronts(t, "rules", func(l lab) {
		l.use("cluster").run("apply")
		l.run("apply -var generation=2").sent("validate").sent("create", "cluster/db")
		l.run("apply -var generation=2 -replace=cloud_cluster.db").sent("validate").sent("create", "cluster/db")
		l.run("taint cloud_cluster.db")
		l.run("apply -var generation=2").sent("validate").sent("create", "cluster/db")
	})
}

func TestTransition(t *testing.T) {
	onBothFronts(t, "rules", func(l lab) {
		downgrade := rejects("cloud_cluster.db", "engine 15 cannot be downgraded", "If this blocks a -replace, taint the resource instead.")
		l.use("cluster").run("apply")
		l.run("plan -var engine=14", downgrade)
		l.run("plan -var engine=14 -replace=cloud_cluster.db", downgrade) // a limit
		l.run("apply -var engine=14 -var generation=2").changes(tfcli.Changes{Add: 1, Remove: 1})
		l.run("taint cloud_cluster.db")
		l.run("apply -var engine=13 -var generation=2").changes(tfcli.Changes{Add: 1, Remove: 1})
	})
}

func TestProtectedObject(t *testing.T) {
	onBothFronts(t, "rules", func(l lab) {
		refused := rejects("", "id-db is protected")
		blocked := rejects("", "id-db is protected", "Nothing has been destroyed. To go on", "TF_PREFLIGHT_SKIP=cloud_cluster.protected")
		l.use("cluster", "bystander").run("apply -var protected=true")
		for command, want := range map[string]finding{"destroy -var protected=true": blocked, "apply -var generation=2": refused} {
			if d := l.run(command, want).sent("delete").Diagnostics[0]; strings.Contains(d.Detail, wayToDestroy) {
				l.t.Errorf("%s: the guard's error names a flag that does not get past it: %s", command, d)
			}
		}
		l.run("apply -replace=cloud_cluster.db", refused).sent("delete")
		l.use("bystander").run("apply", blocked).sent("delete")
		l.use("cluster").run("taint cloud_cluster.db")
		l.run("apply", refused).sent("delete")
		l.with("TF_PREFLIGHT_SKIP=cloud_cluster.protected").run("destroy").sent("delete", "cluster/db", "net/bystander")
	})
}

func TestRuleAboutDeletesLeavesAReplacementAlone(t *testing.T) {
	onBothFronts(t, "rules", func(l lab) {
		l.use("volume that is created first").run("apply -var name=old")
		l.run("apply -var name=new -replace=cloud_volume.v").sent("delete", "volume/old")
		l.run("destroy -var name=new", rejects("", "is kept for ever"))
	})
}

func TestRuleWaitsForAChangeInAnotherAlias(t *testing.T) {
	onBothFronts(t, "rules", func(l lab) {
		l.use("net of another alias").run("apply -var label=first")
		l.use("net of another alias", "cluster in that net").run("plan -var label=first").sent("validate", "cluster/db", "net/main")
		l.run("plan -var label=second").sent("validate")
		l.run("apply -var label=second").sent("validate", "cluster/db", "net/main")
	})
}

func TestResizeWithARetiredImage(t *testing.T) {
	onBothFronts(t, "rules", func(l lab) {
		l.use("cluster").run("apply -var image=legacy -var type=small")
		l.api.retire("image/legacy")
		l.run("apply -var image=legacy -var type=large").changes(tfcli.Changes{Change: 1})
		l.run("plan -var image=legacy -var type=large -var generation=2", rejects("cloud_cluster.db", `no image "legacy"`))
	})
}
