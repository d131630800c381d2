package acceptance_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func TestWrapSeesThatAParentWasCreated(t *testing.T) {
	t.Parallel()
	for how := range chains {
		t.Run(how, func(t *testing.T) {
			l := newLab(t, "same_plan").use("missing child").with("LAB_SDK=" + how)
			l.run("apply", rejects("lab_grant.missing", `schema "missing" in database "new" does not exist`)).
				sent("create", "database/new")
		})
	}
}

func TestWrapKnowsTheNameOfATaintedResource(t *testing.T) {
	t.Parallel()
	for how := range chains {
		t.Run(how, func(t *testing.T) {
			l := newLab(t, "replacement").use("server").with("LAB_SDK=" + how)
			l.run("apply")
			l.run("taint lab_server.web")
			l.run("apply").changes(tfcli.Changes{Add: 1, Remove: 1})
		})
	}
}
