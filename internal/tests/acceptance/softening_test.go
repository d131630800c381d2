package acceptance_test

import "testing"

func TestRemovalSoftensNothing(t *testing.T) {
	l := newLab(t, "softening")
	l.use("late", "removed").run("apply -var image=debian")
	l.use("late", "newcomers").run("apply -var image=wrong",
		rejects("lab_server.same_type", `image "wrong" does not exist`),
		rejects("lab_probe.other_type", `the API refuses the image "wrong"`),
	).sent("delete", "server/removed").sent("create")
}

func TestOnlyItsOwnSuccessorEndsAReplacement(t *testing.T) {
	l := newLab(t, "softening")
	l.use("late", "replaced").run("apply -var image=debian")
	l.use("late", "replaced after a newcomer").run("apply -var image=wrong",
		warns("lab_server.web", `image "wrong" does not exist`, alreadyDestroyed),
	).sent("create", "server/newcomer", "server/web")
}

func TestReplacementPlannedWithChecksOffIsSoftened(t *testing.T) {
	t.Parallel()
	for cause, flag := range map[string]string{"ForceNew": "-var generation=2", "flag": "-replace=lab_server.web", "taint": ""} {
		t.Run(cause, func(t *testing.T) {
			l := newLab(t, "replacement").use("server")
			l.run("apply")
			if cause == "taint" {
				l.run("taint lab_server.web")
			}
			l.api.retire("image/debian")
			l.with("TF_PREFLIGHT=off").run("plan -out=saved " + flag)
			l.run("apply saved", warns("lab_server.web", `image "debian" does not exist`, alreadyDestroyed)).sent("create", "server/web")
		})
	}
}
