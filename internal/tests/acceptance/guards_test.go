package acceptance_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

var isProtected = rejects("", "id-db is protected")

// protect sets a cluster's protection behind Terraform's back.
func (a *api) protect(name, value string) {
	a.put("cluster/"+name, map[string]string{"protected": value})
}

// instances returns all that the state has of its one resource.
func (l lab) instances() []map[string]any {
	l.t.Helper()
	var state struct {
		Resources []struct{ Instances []map[string]any }
	}
	text, err := os.ReadFile(filepath.Join(l.Dir, "terraform.tfstate"))
	if err == nil {
		err = json.Unmarshal(text, &state)
	}
	if err != nil || len(state.Resources) != 1 {
		l.t.Fatalf("want a state with one resource: %v\n%s", err, text)
	}
	return state.Resources[0].Instances
}

// The others are planned between the replacement's two plans, since its check of the net waits for them.
func TestGuardOfAReplacementInALargePlan(t *testing.T) {
	clitest.Slow(t)
	onBothFronts(t, "guards", func(l lab) {
		l.api.add("net/main")
		l.use("crowd").unchecked().run("apply")
		l.api.before = func(req request) {
			othersAreRead := func() bool { return len(l.api.seen("get")) >= 2*301 } // Each refresh is two requests.
			for start := time.Now(); req.Kind == "net" && !othersAreRead() && time.Since(start) < 30*time.Second; {
				time.Sleep(100 * time.Millisecond)
			}
		}
		l.with("TF_PREFLIGHT_TIMEOUT=1m").run("plan -replace=cloud_cluster.db", isProtected)
	})
}

func TestGuardOfARemovalUnderAnUnknownProviderBlock(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("variables", "cluster").run("apply")
		l.use("unknown provider block").run("plan -out=saved").changes(tfcli.Changes{Remove: 1})
		l.run("apply saved", isProtected).sent("delete")
	})
}

func TestGuardOfAReplacementUnderAnUnknownProviderBlock(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("variables", "cluster").run("apply")
		l.use("variables", "cluster", "unknown provider block")
		l.run("apply -var generation=2", isProtected).sent("delete").sent("create")
	})
}

func TestGuardLetsAnUnprotectedObjectGoAtApply(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("variables", "cluster").run("apply -var protected=false")
		l.use("unknown provider block").run("apply").sent("delete", "cluster/db")
	})
}

func TestGuardOfATaintedResourceThatIsEdited(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("variables", "cluster").run("apply")
		l.run("taint cloud_cluster.db")
		l.anyWarning().run("apply -var name=new", isProtected).sent("delete").sent("create")
	})
}

// The plan may not know of the replacement, so the new object may be made. The old one must stay.
func TestGuardOfATaintedResourceThatIsCreatedFirst(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("variables", "cluster that is created first").run("apply")
		l.run("taint cloud_cluster.db")
		for range 2 {
			l.anyWarning().run("apply -var name=new", isProtected).sent("delete")
		}
	})
}

func TestGuardOfADeposedObjectUnderAnUnknownProviderBlock(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("variables", "cluster that is created first").run("apply")
		l.use("variables", "cluster that is created first", "unknown provider block")
		l.run("apply -var name=new -var generation=2", isProtected).sent("delete").sent("create", "cluster/new")
		l.api.protect("db", "false")
		l.run("apply -var name=new -var generation=2").sent("delete", "cluster/db")
	})
}

func TestRefusedDeleteLeavesTheStateAsItWas(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("variables", "cluster").run("apply")
		l.run("apply") // The first refresh may fill in empty values.
		refused := func(command string) {
			l.t.Helper()
			before := l.instances()
			if before[0]["private"] == nil {
				l.t.Fatal("the object has no private data")
			}
			l.anyWarning().run(command, isProtected)
			if diff := cmp.Diff(before, l.instances()); diff != "" {
				l.t.Errorf("%s changes the state (-before +after):\n%s", command, diff)
			}
		}
		l.use("unknown provider block")
		refused("apply")
		l.use("variables", "cluster", "unknown provider block")
		refused("apply -var generation=2")
		l.use("variables", "cluster").run("taint cloud_cluster.db")
		refused("apply -var name=new")
	})
}

// Terraform 1.9.3 to 1.11 plan the delete of a removed resource before they refresh it.

func TestGuardSeesProtectionThatWasTurnedOnOutside(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("variables", "cluster").run("apply -var protected=false")
		l.api.protect("db", "true")
		l.use("variables").run("plan", isProtected)
	})
}

func TestGuardSeesProtectionThatWasTurnedOffOutside(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("variables", "cluster").run("apply")
		l.api.protect("db", "false")
		l.use("variables").run("apply").sent("delete", "cluster/db")
	})
}

func TestGuardLetsAnObjectGoThatIsGone(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("variables", "cluster").run("apply")
		l.api.retire("cluster/db")
		l.use("bystander").run("apply") // With no resource left, Terraform warns of a missing schema.
	})
}

func TestRemovedResourceIsNotReplacedByASimilarOne(t *testing.T) {
	onBothFronts(t, "guards", func(l lab) {
		l.use("never replaced").run("apply")
		l.run("plan -replace=cloud_key.old", rejects("cloud_key.old", "is never replaced"))
		l.use("similar").run("plan").changes(tfcli.Changes{Add: 1, Remove: 1})
	})
}
