package acceptance_test

import (
	"fmt"
	"strings"
	"testing"
)

// secret is part of every secret in the archive.
const secret = "hunter"

// keepsSecrets verifies that neither the output, source lines included, nor the
// log shows a secret in any letter case.
func (r result) keepsSecrets() result {
	r.lab.t.Helper()
	for line := range strings.Lines(r.Stdout + r.Stderr) {
		if strings.Contains(strings.ToLower(line), secret) {
			r.lab.t.Errorf("a secret shows in: %s", line)
		}
	}
	return r
}

func hides(address, attribute string) finding {
	return rejects(address, "(sensitive value of "+attribute+")", "Attribute: "+strings.Split(attribute, ".")[0])
}

func TestSecretsStayOutOfRejections(t *testing.T) {
	l := newLab(t, "secrets").use("rejected").with("TF_LOG=debug")
	l.api.add("password/hunter-right")
	got := l.run("plan",
		hides("lab_vault.scalars", "password"),
		hides("lab_vault.scalars", "contextless"),
		hides("lab_vault.scalars", "outcome"),
		hides("lab_vault.nested", "list"),
		hides("lab_vault.nested", "map"),
		hides("lab_vault.nested", "hidden.word"),
		hides("lab_vault.nested", "login.password"),
		hides("lab_vault.nested", "login_set.password"),
		hides("data.lab_image.private", "password"),
		rejects("lab_vault.beside", `role "in_list" does not exist`),
		rejects("lab_vault.beside", `role "in_set" does not exist`, `Attribute: login_set[{role = "in_set"}].role`),
		rejects("lab_vault.beside", `role "inline" does not exist`),
		rejects("lab_vault.beside", `region "nowhere" does not exist`),
		rejects("lab_vault.dynamic", `role "dynamic" does not exist`),
	).keepsSecrets()
	if !strings.Contains(got.Stderr, "Asking about ***") {
		t.Error("the log lacks the line in which a check quotes its value")
	}
	// A value that is no secret keeps its line, even in a block that has one.
	if !strings.Contains(got.Stdout, `role     = \"in_list\"`) {
		t.Errorf("no diagnostic shows the line of login.role:\n%s", got.Stdout)
	}
}

// The provider cannot see that the sibling's value is sensitive.
func TestSetElementShowsOnlyTheCheckedAttribute(t *testing.T) {
	l := newLab(t, "secrets").use("variable", "sibling").with("TF_VAR_secret=hunter2")
	l.run("plan", rejects("lab_vault.sibling", `Attribute: env[{name = "DB"}].name`)).keepsSecrets()
}

func TestSecretsStayOutOfTheAttributeLine(t *testing.T) {
	l := newLab(t, "secrets").use("variable", "key").with("TF_VAR_secret=hunter2")
	l.api.add("password/hunter2")
	l.run("plan", rejects("lab_vault.key", `role "nobody" does not exist`, "Attribute: roles[")).keepsSecrets()
}

// Masking must not make logging unsafe: checks run at once, in one context.
func TestChecksOfSecretsLogAtOnce(t *testing.T) {
	l := newLab(t, "secrets").use("many").with("TF_LOG=debug")
	for i := range 300 {
		l.api.add(fmt.Sprint("password/hunter-", i))
	}
	l.run("plan").keepsSecrets()
}

func TestSuggestionGivesNoSecretAway(t *testing.T) {
	l := newLab(t, "secrets").use("near")
	got := l.run("plan",
		hides("lab_vault.near", "role"),
		hides("lab_vault.near", "derived"),
		rejects("lab_grant.public", `Did you mean "operator"?`),
	)
	for _, d := range got.Diagnostics {
		if d.Address == "lab_vault.near" && strings.Contains(d.Detail, "operator") {
			t.Errorf("a name near to the secret shows in: %s", d)
		}
	}
}

func TestSecretsStayOutOfAFailedBatch(t *testing.T) {
	l := newLab(t, "secrets").use("batch").with("TF_LOG=debug")
	l.api.inject(fails, "token")
	l.with("TF_PREFLIGHT=strict").run("plan", // only one of the two would get a warning
		rejects("lab_vault.first", notChecked, "(sensitive value of batched)"),
		rejects("lab_vault.second", notChecked, "(sensitive value of batched)"),
	).keepsSecrets()
}

func TestWriteOnlyValueIsASecret(t *testing.T) {
	l := newLab(t, "secrets").use("write-only").with("TF_LOG=debug")
	l.needWriteOnly()
	l.run("plan", hides("lab_vault.write_only", "password_wo")).keepsSecrets()
	l.api.add("password/hunter-wo")
	l.run("apply").asked("password/hunter-wo").keepsSecrets()
}

func TestSecretsOfTheProviderBlock(t *testing.T) {
	l := newLab(t, "secrets").use("provider").with("TF_LOG=debug")
	l.run("plan", hides("", "token")).keepsSecrets()
	l = l.with("TF_PREFLIGHT_VALIDATE=1")
	l.run("validate", hides("", "token")).keepsSecrets()
	l.with("LAB_ENDPOINT=").run("validate", warns("", "no endpoint", "(sensitive value of token)")).keepsSecrets()
}

// The user part of a URL is escaped unlike its path and its query.
func TestPasswordInAURL(t *testing.T) {
	l := newLab(t, "secrets").use("variable", "password in a URL").with("TF_VAR_secret=hunter;dor@3x")
	l.api.inject(fails, "role")
	l.run("plan", warns("lab_grant.app", notChecked, "http://lab:(sensitive value of password)@")).keepsSecrets()
}
