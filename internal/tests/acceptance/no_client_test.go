package acceptance_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// No CLI under test lets a provider defer, so that case is tested in process.

func TestUnknownProviderBlockWaitsForApply(t *testing.T) {
	l := newLab(t, "no_client").use("unknown block", "resources").with("TF_PREFLIGHT=strict")
	l.run("plan -out=saved", warns("", "Nothing was checked", "not known until apply")).changes(tfcli.Changes{Add: 3}).asked()
	l.run("apply saved", rejects("lab_server.wrong", `image "wrong" does not exist`)).sent("create", "server/sound")
}

func TestUnknownBlockIdlesOnlyItsOwnAlias(t *testing.T) {
	l := newLab(t, "no_client").use("unknown block", "resources", "data source", "known alias")
	l.run("plan", rejects("lab_server.known", `image "other" does not exist`)).asked("server/known", "image/other")
}

func TestProviderThatFailsToConfigureRunsNoCheck(t *testing.T) {
	l := newLab(t, "no_client").use("known block", "resources")
	l.with("LAB_ENDPOINT=").run("plan", rejects("", "no endpoint")).asked()
	l.run("plan", rejects("lab_server.wrong", `image "wrong" does not exist`))
}
