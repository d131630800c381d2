package acceptance_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func TestIgnoredHashIsNotChecked(t *testing.T) {
	l := newLab(t, "discarded").use("hashed")
	l.run("apply").asked("image/debian", "region/north")
	l.run("plan").changes(tfcli.Changes{}).asked()
	l.run("apply -var note=edited").changes(tfcli.Changes{Change: 1}).asked()
	l.run("destroy -var note=edited").changes(tfcli.Changes{Remove: 1}).asked()
}

func TestDefaultOfAnIgnoredNullIsNotChecked(t *testing.T) {
	l := newLab(t, "discarded").use("import", "ignored null")
	l.api.put("host/web", map[string]string{"name": "web"})
	l.run("apply").changes(tfcli.Changes{Import: 1}).asked()
	l.run("plan -var note=edited").changes(tfcli.Changes{Change: 1}).asked()
}

func TestZeroAgainstAnImportedNullIsNotChecked(t *testing.T) {
	l := newLab(t, "discarded").use("import", "zero")
	l.api.put("host/web", map[string]string{"name": "web", "region": "north"})
	l.run("plan").changes(tfcli.Changes{Import: 1})
	l.run("plan -var iops=1", rejects("lab_host.web", "Attribute: iops"))
}

// The SDK asks for a replacement, but Terraform plans an update, so no second
// plan comes to report the finding.
func TestRuleBesideAnIgnoredHashThatForcesNew(t *testing.T) {
	l := newLab(t, "discarded").use("hashed and forces new")
	l.run("apply -var size=small")
	l.run("apply -var size=large", rejects("lab_host.web", "west does not offer large")).sent("update")
}
