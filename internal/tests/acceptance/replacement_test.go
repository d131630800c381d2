package acceptance_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

const alreadyDestroyed = "only a warning because an object has already been destroyed"

func TestReplacementChecksEveryValue(t *testing.T) {
	l := newLab(t, "replacement").use("server")
	l.run("apply")
	l.run("plan -var generation=2").changes(tfcli.Changes{Add: 1, Remove: 1}).asked("image/debian", "subnet/a")

	l.api.retire("image/debian")
	retired := rejects("lab_server.web", `image "debian" does not exist`)
	l.run("apply -var generation=2", retired).sent("delete")
	l.run("apply -replace=lab_server.web -refresh=false", retired).sent("delete")
	l.run("taint lab_server.web")
	l.run("apply -refresh=false", retired).sent("delete")
	l.run("apply -var image=ubuntu").sent("create", "server/web")
}

func TestWarningOfAnUnchangedValueInAReplacement(t *testing.T) {
	l := newLab(t, "replacement").use("server").with("TF_VAR_image=legacy")
	deprecated := warns("lab_server.web", "the image is deprecated")
	l.run("plan -out=saved", deprecated)
	l.run("apply saved", deprecated)
	l.run("plan -var generation=2", deprecated)
	// Only the second plan shows that this is a replacement, and Terraform drops its warnings.
	l.run("plan -replace=lab_server.web").asked("image/legacy", "subnet/a")

	// It keeps them next to an error, where they must not show twice.
	l.api.retire("subnet/a")
	l.run("plan -var generation=2", deprecated, rejects("lab_server.web", `subnet "a" does not exist`))
}

// As with -replace, only the second plan shows that this is a replacement, and
// Terraform drops its warnings.
func TestUnansweredCheckInATriggeredReplacement(t *testing.T) {
	l := newLab(t, "replacement").use("triggered")
	l.run("apply")
	l.api.inject(fails, "image")
	l.with("TF_PREFLIGHT=strict").run("plan -var trigger=2", rejects("lab_server.web", notChecked))
	l.run("plan -out=saved -var trigger=2").asked("image/debian")
	l.run("apply saved", warns("lab_server.web", notChecked)).sent("create", "server/web")
}

// The new object gets the configuration's value, not the one that was kept.
func TestReplacementUnderIgnoreChanges(t *testing.T) {
	l := newLab(t, "replacement").use("ignoring")
	l.run("apply")
	l.api.retire("image/debian")
	l.run("plan -var generation=2", rejects("lab_server.web", `image "debian" does not exist`))
	l.run("plan -var image=ubuntu -replace=lab_server.web").changes(tfcli.Changes{Add: 1, Remove: 1})
	l.run("apply -var image=ubuntu -var generation=2").sent("create", "server/web")
	l.run("plan -var image=wrong -var generation=3", rejects("lab_server.web", `image "wrong" does not exist`))
}

func TestRuleInAReplacementUnderIgnoreChanges(t *testing.T) {
	l := newLab(t, "replacement").use("ignored input")
	l.run("apply -var zone=east -var size=large")
	l.run("plan -var zone=west -var size=large", rejects("lab_server.web", "west does not offer large"))
	l.run("apply -var zone=west -var size=small").sent("create", "server/web")
}

func TestParentInAReplacementUnderIgnoreChanges(t *testing.T) {
	l := newLab(t, "replacement").use("ignored child")
	l.api.add("schema/other/sales")
	l.run("apply -var database=main -var schema=public")
	l.run("plan -var database=other -var schema=public", rejects("lab_grant.app", `schema "public" in database "other" does not exist`))
	l.run("plan -var database=other -var schema=sales").changes(tfcli.Changes{Add: 1, Remove: 1})
}

func TestNothingStopsTheCreateAfterTheDestroy(t *testing.T) {
	l := newLab(t, "replacement").use("server", "dependency")
	l.run("apply")
	l.run("plan -out=saved -var generation=2")
	l.api.retire("image/debian")
	l.api.inject(fails, "subnet")
	l.with("TF_PREFLIGHT=strict").run("apply saved",
		warns("lab_server.web", `image "debian" does not exist`, alreadyDestroyed),
		warns("lab_server.web", "Value was not checked"),
	).sent("create", "server/web", "role/top")
}

// An update can do harm, so it is not softened even though the successor waits for it.
func TestAnUpdateIsStoppedAfterTheDestroy(t *testing.T) {
	l := newLab(t, "replacement").use("server", "dependency")
	l.run("apply")
	l.run("plan -out=saved -var generation=2 -var outcome=panic")
	l.run("apply saved", rejects("lab_probe.base", "Provider bug")).sent("create", "server/web")
}

func TestFindingsBlockAgainOnceTheSuccessorExists(t *testing.T) {
	l := newLab(t, "replacement")
	l.use("server").run("apply")
	l.use("server", "followers").run("plan -out=saved -var generation=2")
	l.api.retire("image/ubuntu")
	l.run("apply saved",
		rejects("lab_server.same_type", `image "ubuntu" does not exist`),
		rejects("lab_probe.other_type", `the API refuses the image "ubuntu"`),
	).sent("create", "server/web")
}

func TestValueThatTurnsBadBeforeAnythingIsDestroyed(t *testing.T) {
	l := newLab(t, "replacement").use("create before destroy")
	l.run("apply -var name=blue")
	l.run("plan -out=saved -var name=green")
	l.api.retire("image/debian")
	l.run("apply saved", rejects("lab_server.web", `image "debian" does not exist`)).sent("create").sent("delete")

	l.api.add("image/debian")
	l.run("apply -var name=green").sent("create", "server/green").sent("delete", "server/blue")
}
