package gate_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"
)

// lateNames has five safes whose names are unknown until apply.
const lateNames = `
resource "terraform_data" "late" { input = "n" }

resource "%s" "x" {
  count = 5
  name  = "${terraform_data.late.output}${count.index}"
  owner = "us"
}
`

func TestNoTakenNameIsOverwritten(t *testing.T) {
	t.Parallel()
	for _, typeName := range []string{inSDK, inFramework} {
		t.Run(typeName, func(t *testing.T) {
			v := newVault(t)
			for i := range 5 {
				v.api.put(fmt.Sprint("n", i), safe{Owner: "them"})
			}
			before := v.api.all()
			v.Write(fmt.Sprintf(lateNames, typeName))
			v.wantErrors(v.Run("apply"), 5, "already exists")
			v.wantSafes(before)
		})
	}
}

func TestANameThatChangesHandsWaitsForTheDelete(t *testing.T) {
	v := newVault(t)
	v.Write(block(inFramework, "a", "old"))
	v.MustRun("apply")
	v.Write(block(inSDK, "a", "new"))
	v.api.intercept("DELETE", 1, after(time.Second))
	v.wantErrors(v.Run("apply"), 0)
	v.wantSafes(map[string]safe{"a": {Owner: "new"}})
}

// The create would overwrite the old object, and the delete would then remove the new one.
func TestASuccessorThatComesFirstCannotKeepTheName(t *testing.T) {
	v := newVault(t)
	v.Write(block(inSDK, "a", "old", createFirst))
	v.MustRun("apply")
	v.Write(block(inSDK, "a", "new", createFirst))
	v.wantErrors(v.Run("apply"), 1, "already exists")
	v.wantSafes(map[string]safe{"a": {Owner: "old"}})
	v.wantInState(true)
}

// Here the create of "slow" lasts until "a" has been written.
func TestAWarningDoesNotWait(t *testing.T) {
	t.Parallel()
	for _, setting := range []string{"TF_PREFLIGHT_WARN=taken", "TF_PREFLIGHT=audit"} {
		t.Run(setting, func(t *testing.T) {
			v := newVault(t, setting)
			v.api.put("a", safe{Owner: "them"})
			v.Write(block(inSDK, "a", "us") + block(inFramework, "slow", "us"))
			v.api.intercept("PUT /safes/slow", 1, func(w http.ResponseWriter, _ *http.Request) bool {
				for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(20 * time.Millisecond) {
					if v.api.all()["a"] == ours {
						return false
					}
				}
				return status(504)(w, nil)
			})
			v.wantErrors(v.Run("apply"), 0)
			v.wantSafes(map[string]safe{"a": ours, "slow": ours})
		})
	}
}

// The first request's time-out keeps the later names from being asked about while they are planned.
func TestTheGateAsksAboutANameThatHadNoAnswer(t *testing.T) {
	v := newVault(t, "TF_PREFLIGHT_TIMEOUT=2s")
	for i := range 5 {
		v.api.put(fmt.Sprint("n", i), safe{Owner: "them"})
	}
	before := v.api.all()
	v.api.intercept("GET /names", 1, hang)
	v.Write(fmt.Sprintf(lateNames, inSDK))
	v.wantErrors(v.Run("apply", "-parallelism=1"), 5, "already exists")
	v.wantSafes(before)
}
