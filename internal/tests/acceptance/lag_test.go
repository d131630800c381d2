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
