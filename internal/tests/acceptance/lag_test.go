package acceptance_test

import "testing"

func TestCreatedObjectPassesBeforeTheAPIShowsIt(t *testing.T) {
	l := newLab(t, "lag").use("objects", "references", "misses")
	l.api.inject(lags, "database", "schema")
	l.run("apply",
		rejects("lab_grant.wrong_id", "database", "does not exist"),
		rejects("lab_grant.wrong_child", `schema "missing"`, "does not exist"),
	)
}

func TestUnchangedNameInARenamedParentBeforeTheAPIShowsIt(t *testing.T) {
	l := newLab(t, "lag").use("unmanaged child").movingNames()
	l.api.add("schema/old/public")
	l.run("apply -var database=old")
	l.api.retire("schema/old/public") // so that it is not found under the new name
	l.run("apply -var database=new", warns("lab_grant.app", "This run has renamed its parent"))
}

func TestNameInAReplacedParentThatTheAPIStillShows(t *testing.T) {
	l := newLab(t, "lag").use("replaced parent")
	l.run("apply -var generation=1")
	l.api.add("schema/new/public")
	got := l.use("replaced parent", "new child").Run("apply", "-var", "generation=2")
	if warnings := got.Warnings(); len(warnings) != 1 || !warns("lab_schema.public", "given up the name or its parent").matches(warnings[0]) {
		t.Error(got)
	}
}
