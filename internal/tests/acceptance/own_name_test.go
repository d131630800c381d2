package acceptance_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func TestOwnNameInAReplacement(t *testing.T) {
	l := newLab(t, "own_name")
	l.tolerated = []string{"may be taken"} // one of the thieves reports for both
	l.use("owners").run("apply")
	owners := []string{"lab_server.web", "lab_database.stored", "lab_schema.scoped"}
	replace := ""
	for _, address := range owners {
		replace += " -replace=" + address
	}
	replaced := tfcli.Changes{Add: len(owners), Remove: len(owners)}
	thieves := []finding{
		rejects("", `server "foreign" already exists`, "import the existing server"),
		rejects("", `schema "public" in database "main" already exists`),
	}

	for _, refresh := range []string{"", " -refresh=false"} {
		l.use("owners", "thieves").run("plan -var generation=2"+refresh, thieves...)
		l.run("plan"+replace+refresh, thieves...)
	}
	l.use("owners").run("apply -refresh=false" + replace).changes(replaced)

	for _, address := range owners {
		l.run("taint " + address)
	}
	l.use("owners", "thieves").run("plan", thieves...)
	l.run("plan -refresh=false", thieves...)
	l.use("owners").run("apply -refresh=false").changes(replaced)
	l.run("apply -var generation=2").changes(replaced)
}

func TestNameOfAnotherResource(t *testing.T) {
	l := newLab(t, "own_name").movingNames()
	l.use("holders").run("apply")
	l.use("holders", "successor").run("plan", rejects("lab_role.successor", `role "first" already exists`))
	l.run("plan -var role=second -var server=sibling", rejects("lab_server.web", `server "sibling" already exists`))
	l.use("holder with an unknown name", "successor").run("plan").changes(tfcli.Changes{Add: 2, Change: 1, Remove: 2})
	l.use("holders", "successor").run("apply -var role=second").changes(tfcli.Changes{Add: 1, Change: 1})
}

func TestOwnNameInAnImport(t *testing.T) {
	l := newLab(t, "own_name")
	for _, name := range []string{"block", "replaced", "command"} {
		l.api.put("server/"+name, map[string]string{"name": name})
	}
	l.api.add("role/bare")                 // reading it fills in nothing
	l.tolerated = []string{"may be taken"} // one resource reports for all
	l.use("imported").run("plan",
		rejects("", `server "block" already exists`), rejects("", `server "replaced" already exists`),
		rejects("", `server "command" already exists`), rejects("", `role "bare" already exists`),
	)
	l.tolerated = nil
	l.run("import lab_server.command command")
	l.use("imported", "import blocks").run("plan -refresh=false").changes(tfcli.Changes{Import: 3, Add: 1, Change: 1, Remove: 1})
	l.run("apply").sent("create", "server/replaced")
}

func TestOwnNameWithCreateBeforeDestroy(t *testing.T) {
	l := newLab(t, "own_name").use("create before destroy")
	l.run("apply -var name=blue")
	l.run("apply -var name=foreign", rejects("lab_server.web", `server "foreign" already exists`)).sent("delete")
	l.run("apply -var name=green").sent("create", "server/green").sent("delete", "server/blue")
}
