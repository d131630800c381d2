package acceptance_test

import "testing"

const optIn = "TF_PREFLIGHT_VALIDATE=1"

// configured verifies how often the provider has configured itself.
func (r result) configured(want int) result {
	r.lab.t.Helper()
	if got := len(r.lab.api.seen("hello")); got != want {
		r.lab.t.Errorf("the provider was configured %d times, want %d", got, want)
	}
	return r
}

func wrongLiterals() []finding {
	return []finding{
		rejects("", `image "wrong" does not exist`),
		rejects("", `subnet "wrong" does not exist`, "Attribute: subnet_list[1]"),
		rejects("", `image "missing" does not exist`),
	}
}

func TestValidateMakesNoRequestUnlessAsked(t *testing.T) {
	l := newLab(t, "validate").use("sound", "wrong")
	for _, env := range [][]string{
		nil,
		{"LAB_BIND=1"},
		{optIn, "TF_PREFLIGHT=off"},
		{`LAB_SETTINGS={"Validate": true}`, "TF_PREFLIGHT_VALIDATE=0"},
	} {
		l.with(env...).run("validate")
		if requests := l.api.seen(""); len(requests) > 0 {
			t.Errorf("with %q, validate sent %v", env, requests)
		}
	}
	l.with(`LAB_SETTINGS={"Validate": true}`).run("validate", wrongLiterals()...)
}

func TestValidateWithoutAProviderBlock(t *testing.T) {
	l := newLab(t, "validate").with(optIn)
	// The server's name is taken, but only a state could tell by whom.
	l.use("sound").run("validate").configured(1).asked("image/debian", "subnet/a")
	l.use("sound", "wrong").run("validate", wrongLiterals()...).configured(1)
}

func TestValidateUsesEachProviderBlock(t *testing.T) {
	l := newLab(t, "validate").with(optIn)
	l.use("blocks", "sound").run("validate", rejects("", `image "wrong" does not exist`)).
		configured(2).asked("region/north", "token/good-token", "image/debian", "subnet/a", "image/wrong")
}

func TestValidateSaysOnceWhyItCannotCheck(t *testing.T) {
	l := newLab(t, "validate").with(optIn)
	const cannot = "Values were not checked during validation"
	l.use("sound", "wrong").with("LAB_ENDPOINT=").run("validate", warns("", cannot, "no endpoint"))
	l.use("variable in the block", "sound", "wrong").run("validate", warns("", cannot, "such as a variable")).configured(0).asked()
	l.run("plan", append(wrongLiterals(), warns("", cannot), rejects("lab_server.sound", "already exists"))...)
}

func TestPlanAndApplyAfterOptingIn(t *testing.T) {
	l := newLab(t, "validate").use("sound").with(optIn)
	l.api.retire("server/foreign")
	l.run("apply").sent("create", "role/app", "grant/literal", "grant/reference", "server/foreign")
	l.run("plan -var image=wrong", rejects("lab_server.sound", `image "wrong" does not exist`)).configured(2)

	// Validation has no state, and comes before every plan.
	l.api.retire("image/debian")
	l.run("plan", rejects("", `image "debian" does not exist`))
	l.with("TF_PREFLIGHT_VALIDATE=0").run("plan").asked()
}
