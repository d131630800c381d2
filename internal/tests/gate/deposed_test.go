package gate_test

import (
	"fmt"
	"strings"
	"testing"
)

// lateName has a name that is unknown until apply.
const lateName = `
resource "terraform_data" "late" { input = "theirs" }

resource "%s" "x" {
  name  = terraform_data.late.output
  owner = "us"
  %s
}
`

// Terraform gives create_before_destroy to all that this depends on.
const dependent = `
resource "terraform_data" "dependent" {
  input = %s.x.name
  lifecycle { create_before_destroy = true }
}
`

// An object that stayed deposed would be destroyed once the user has taken the change back.
func TestARejectedSuccessorLeavesNoObjectDeposed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		typeName         string
		inherited, saved bool
		tainted          bool
	}{
		"in one command":  {typeName: inSDK},
		"in a saved plan": {typeName: inFramework, saved: true},
		"inherited":       {typeName: inSDK, inherited: true, saved: true},
		"tainted":         {typeName: inFramework, tainted: true},
	} {
		t.Run(name, func(t *testing.T) {
			v := newVault(t)
			lifecycle, others := createFirst, ""
			if c.inherited {
				lifecycle, others = "", fmt.Sprintf(dependent, c.typeName)
			}
			v.api.put("theirs", safe{Owner: "them"})
			v.Write(block(c.typeName, "a", "us", lifecycle) + others)
			v.MustRun("apply")
			before := v.api.all()
			if c.tainted && v.RunText("taint", c.typeName+".x").ExitCode != 0 {
				t.Fatal("it cannot be tainted")
			}

			v.Write(fmt.Sprintf(lateName, c.typeName, lifecycle) + others)
			var args []string
			if c.saved {
				v.MustRun("plan", "-out=saved")
				args = append(args, "saved")
			}
			v.wantErrors(v.Run("apply", args...), 1, `"theirs" already exists`)
			v.wantSafes(before)
			if state := v.state(); strings.Contains(state, `"deposed"`) {
				t.Error("an object is deposed: ", state)
			}
		})
	}
}

// The owner is unknown until apply, and then only a block without instances has its name.
func TestAnOwnerThatIsOnlySpeltLeavesNoObjectDeposed(t *testing.T) {
	v := newVault(t, "VAULT_OWNER=a safe")
	v.api.put("us", safe{Owner: "them"})
	others := fmt.Sprintf(dependent, inSDK) + block(inFramework, "spelt", "us", "count = 0")
	v.Write(block(inSDK, "a", "us") + others)
	v.MustRun("apply")
	before := v.api.all()

	v.Write(others + `
resource "terraform_data" "late" { input = "spelt" }

resource "vault_safe" "x" {
  name  = "b"
  owner = terraform_data.late.output
}`)
	v.wantErrors(v.Run("apply"), 1, `"spelt" does not exist`)
	v.wantSafes(before)
	if state := v.state(); strings.Contains(state, `"deposed"`) {
		t.Error("an object is deposed: ", state)
	}
}

// A replacement earlier in the plan must not make that look like an apply, even to an alias with an equal block.
func TestAPlanStillRejectsWhatCreatesFirst(t *testing.T) {
	v := newVault(t)
	v.api.put("theirs", safe{Owner: "them"})
	v.Write(block(inSDK, "a", "us", createFirst))
	v.MustRun("apply")
	v.Write(block(inSDK, "b", "us", createFirst) + `
provider "vault" { alias = "equal" }

resource "vault_safe" "new" {
  provider   = vault.equal
  name       = "theirs"
  owner      = "us"
  depends_on = [vault_safe.x]
  lifecycle { create_before_destroy = true }
}`)
	v.wantErrors(v.Run("plan"), 1, "already exists")
}
