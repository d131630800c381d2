package acceptance_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func TestObjectsOfTheSamePlan(t *testing.T) {
	l := newLab(t, "same_plan").movingNames()
	l.use("objects", "users", "misses").run("plan",
		rejects("lab_grant.near", `role "appx" does not exist`, `Did you mean "app"?`),
		rejects("lab_grant.spelt_out", `role "nobody" does not exist`, "reference its resource instead of spelling out the name"),
		rejects("lab_grant.other_parent", `schema "reports" in database "other" does not exist`),
	)

	// The apply must not depend on the API showing at once what it has created.
	l.api.inject(lags, "role", "database", "schema")
	l.use("objects", "users").run("apply").changes(tfcli.Changes{Add: 11})

	l.run("apply -var role=renamed").changes(tfcli.Changes{Change: 3})
	l.use("objects", "users", "old name").run("plan -var role=again", rejects("lab_grant.old", `role "app" does not exist`))
}

func TestChildOfAPlannedParentIsCheckedAtApply(t *testing.T) {
	l := newLab(t, "same_plan").use("missing child")
	l.run("plan -out=saved").asked("database/new")
	l.run("apply saved", rejects("lab_grant.missing", `schema "missing" in database "new" does not exist`))
}

func TestNameThatIsStillUnknown(t *testing.T) {
	l := newLab(t, "same_plan").use("unknown names")
	const why = "whose name is not known until apply"
	l.with("TF_PREFLIGHT=strict").run("plan -out=saved",
		warns("lab_grant.computed", `role "generated" does not exist yet`, why),
		warns("lab_grant.unknown", `role "late" does not exist yet`, why),
		warns("lab_grant.wrong", `role "nobody" does not exist yet`, why),
		warns("lab_grant.parent", `database "late" does not exist yet`, why),
		warns("lab_grant.parent", `schema "public" in database "late" does not exist yet`, why),
	)
	l.run("apply saved", rejects("lab_grant.wrong", `role "nobody" does not exist`)).
		sent("create", "role/generated", "role/late", "database/late", "grant/computed", "grant/unknown", "grant/late/parent")
}

func TestAliasesShareNeitherNamesNorAnswers(t *testing.T) {
	l := newLab(t, "same_plan").use("aliases")
	second := newAPI(t)
	second.retire("role/admin")
	l.run("plan -var second="+second.url,
		rejects("lab_grant.admin_there", `role "admin" does not exist`),
		warns("lab_grant.across", `role "app" does not exist yet`, "Another alias"),
	)
	l.with("TF_PREFLIGHT_JOURNAL=off").run("plan -var second="+second.url,
		rejects("lab_grant.admin_there", `role "admin" does not exist`),
		rejects("lab_grant.across", `role "app" does not exist`),
	)
}

func TestCatalogIsListedAgainBeforeItRejects(t *testing.T) {
	l := newLab(t, "same_plan").use("stale catalog")
	l.run("apply", rejects("lab_grant.typo", `role "appx" does not exist`)).sent("create", "role/app", "grant/sound")
}
