package acceptance_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func TestUnchangedValuesAreNotChecked(t *testing.T) {
	l := newLab(t, "changes").use("scalars")
	l.run("apply").asked("server/web", "image/debian", "image/Ubuntu", "image/alpine", "offer/east/small", "server/ignoring", "subnet/a")
	l.api.retire("image/debian", "image/ubuntu", "image/alpine", "offer/east/small", "subnet/a")

	l.run("plan -var suppressed=ALPINE -var stored=UBUNTU -var ignored=nowhere").changes(tfcli.Changes{}).asked()
	l.run("apply -var note=edited -var suppressed=ALPINE -var ignored=nowhere").changes(tfcli.Changes{Change: 2}).asked()
	l.run("plan -var image=no1 -var stored=No2 -var suppressed=no3",
		rejects("lab_server.web", `image "no1" does not exist`),
		rejects("lab_server.web", `image "No2" does not exist`),
		rejects("lab_server.web", `image "no3" does not exist`),
	)
	l.run("plan -refresh-only -var image=no1").asked()

	// A destroy first plans the configuration as it stands, unless it does not refresh.
	l.run("destroy -var image=no1", rejects("lab_server.web", `image "no1" does not exist`, wayToDestroy)).sent("delete")
	l.run("plan -destroy -refresh=false -var image=no1").asked()
	l.run("destroy").changes(tfcli.Changes{Remove: 2}).asked()
}

const wayToDestroy = "If this blocks a destroy, add -refresh=false."

// The plan before a destroy would create a tainted or vanished object anew, and
// nothing tells a provider that this plan will not be applied.
func TestDestroyOfWhatWouldBeCreatedAgain(t *testing.T) {
	l := newLab(t, "changes").use("scalars")
	l.run("apply")
	l.run("taint lab_server.web")
	l.api.retire("image/debian", "server/ignoring", "subnet/a")
	l.run("destroy",
		rejects("lab_server.web", `image "debian" does not exist`, wayToDestroy),
		rejects("lab_server.ignoring", "Attribute: subnet_list[0]", wayToDestroy),
		rejects("lab_server.ignoring", `Attribute: subnet_map["main"]`),
	)
	l.run("destroy -refresh=false").changes(tfcli.Changes{Remove: 2}).asked()
}

func TestOnlyNewElementsAreChecked(t *testing.T) {
	l := newLab(t, "changes")
	l.use("elements").run("apply")
	l.api.retire("subnet/a", "subnet/b", "medium/hdd", "medium/ssd")
	l.use("elements reordered").run("plan").changes(tfcli.Changes{Change: 1}).asked()
	l.use("elements added").run("plan -var subnet=no -var medium=no",
		rejects("lab_server.web", "Attribute: subnet_list[0]"),
		rejects("lab_server.web", `Attribute: subnet_set["no"]`),
		rejects("lab_server.web", `Attribute: subnet_map["new"]`),
		rejects("lab_server.web", "Attribute: disk[0].medium"),
		rejects("lab_server.web", `Attribute: volume[{medium = "no"}].medium`),
	)
	l.run("plan -out=saved -var subnet=c -var medium=tape").asked("subnet/c", "medium/tape")
	l.run("apply saved").asked("subnet/c", "subnet/d", "medium/tape")
}

func TestWriteOnlyIsCheckedWhenItIsSent(t *testing.T) {
	l := newLab(t, "changes").use("write-only")
	l.needWriteOnly()
	password, key := rejects("lab_server.web", "Attribute: password_wo"), rejects("lab_server.web", "Attribute: key")
	l.run("plan -var password=wrong", password, key)
	l.run("apply")
	l.api.retire("password/good-password")

	l.run("plan").changes(tfcli.Changes{}).asked()
	l.run("plan -var note=edited").changes(tfcli.Changes{Change: 1}).asked()
	l.run("plan -var password_version=2", password)
	l.run("plan -var rotation=2", key)
	l.run("plan -replace=lab_server.web", password, key)
}

func TestRetiredValueDoesNotBlockAnImport(t *testing.T) {
	l := newLab(t, "changes").use("imports")
	for _, name := range []string{"block", "command"} {
		l.api.put("server/"+name, map[string]string{"name": name, "image": "retired"})
	}
	l.run("import lab_server.command command").asked()
	l.run("plan -var image=wrong",
		rejects("lab_server.block", `image "wrong" does not exist`),
		rejects("lab_server.command", `image "wrong" does not exist`),
	)
	l.run("apply").sent("update", "server/block", "server/command").asked()
}

func TestRuleRunsAgainWhenAnInputChanges(t *testing.T) {
	l := newLab(t, "changes").use("rule")
	l.run("apply")
	l.run("plan -var size=small").asked("offer/east/small")
	l.run("plan -var size=huge", rejects("lab_server.web", "east does not offer huge"))
	l.run("plan -var zone=west", rejects("lab_server.web", "west does not offer large"))
}

func TestCheckThatRunsAlways(t *testing.T) {
	l := newLab(t, "changes").use("always")
	l.run("apply")
	l.run("plan").changes(tfcli.Changes{}).asked("licence/site")
	l.api.retire("licence/site", "image/debian")
	l.run("plan", rejects("lab_server.web", `licence "site" does not exist`))
}

func TestValidationResourceInDestroy(t *testing.T) {
	l := newLab(t, "changes").use("validation")
	l.run("apply").asked("image/debian")
	l.api.retire("image/debian")
	l.run("destroy -var image=wrong -var replicas=0",
		rejects("lab_validation.inputs", `image "wrong" does not exist`),
		rejects("lab_validation.inputs", "replicas must be positive"),
	)
	l.run("plan -destroy -refresh=false -var replicas=0").changes(tfcli.Changes{Remove: 1})
	l.run("destroy -var replicas=2").changes(tfcli.Changes{Remove: 1}).asked()
}
