package acceptance_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func TestChildKeepsItsNameWhenItsParentIsRenamed(t *testing.T) {
	l := newLab(t, "renaming").use("parent and child").movingNames()
	l.run("apply -var database=before")
	l.run("apply -var database=after").changes(tfcli.Changes{Change: 2})

	// A move to another parent still needs a free name.
	l.api.add("schema/other/sales")
	l.run("plan -var database=after -var moved_to=other", rejects("lab_schema.child", `schema "sales" in database "other" already exists`))
}

func TestChildKeepsItsNameAfterAnEarlierRunRenamedItsParent(t *testing.T) {
	l := newLab(t, "renaming").use("parent and child").movingNames()
	l.run("apply -var database=before")
	l.tolerated = []string{"targeting", "may be incomplete"}
	l.run("apply -var database=after -target=lab_database.parent")
	l.run("plan -var database=after -refresh=false")
}

func TestNamePassesToAResourceOfAnotherType(t *testing.T) {
	l := newLab(t, "renaming").movingNames()
	l.use("holders").run("apply -var name=first")
	l.use("holders", "takers").run("plan -var name=first",
		rejects("lab_group.after_rename", `role "first-renamed" already exists`),
		rejects("lab_group.after_replacement", `role "first-replaced" already exists`),
	)
	l.run("apply -var name=second").changes(tfcli.Changes{Add: 3, Change: 1, Remove: 1})
}

func TestTakenNameForAnObjectThatHasVanished(t *testing.T) {
	l := newLab(t, "renaming").use("server").movingNames()
	l.run("apply")
	l.api.retire("server/web")
	l.run("plan -var name=foreign", rejects("lab_server.web", `server "foreign" already exists`))
	l.run("apply").sent("create", "server/web")
}

// The new object gets the configuration's name, which the first plan does not see.
func TestTakenNameInAReplacementUnderIgnoreChanges(t *testing.T) {
	l := newLab(t, "renaming").use("ignored name").movingNames()
	l.run("apply")
	l.run("apply -var name=foreign -var generation=2", rejects("lab_server.web", `server "foreign" already exists`)).sent("delete")
	l.run("apply -var generation=2").sent("create", "server/web")
}

func TestUnansweredCheckOfANewNameInAReplacement(t *testing.T) {
	l := newLab(t, "renaming").use("server").movingNames()
	l.run("apply")
	l.api.inject(fails, "server")
	l.with("TF_PREFLIGHT=strict").run("plan -var name=next", rejects("lab_server.web", notChecked, "Attribute: name"))
	l.run("plan -var name=next", warns("lab_server.web", notChecked, "Attribute: name"))
}
