package gate_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// vault is a workspace with an API of its own.
type vault struct {
	clitest.Workspace
	t   *testing.T
	api *api
}

// newVault marks the test as parallel.
func newVault(t *testing.T, env ...string) vault {
	t.Helper()
	t.Parallel()
	a := newAPI(t)
	return vault{clitest.NewWorkspace(t, "").With(append(env, "VAULT_ENDPOINT="+a.url)...), t, a}
}

// block returns a resource with the label "x", and more lines if any are given.
func block(typeName, name, owner string, more ...string) string {
	return fmt.Sprintf("resource %q \"x\" {\nname = %q\nowner = %q\n%s\n}\n", typeName, name, owner, strings.Join(more, "\n"))
}

const createFirst = "lifecycle { create_before_destroy = true }"

// planRemoval creates the safe "a", and saves a plan that deletes it.
func (v vault) planRemoval(typeName string) {
	v.t.Helper()
	v.Write(block(typeName, "a", "us"))
	v.MustRun("apply")
	v.Write("")
	v.MustRun("plan", "-out=saved")
	v.api.taken("")
}

// wantErrors fails the test unless there are n errors, each with all the texts.
func (v vault) wantErrors(got tfcli.Result, n int, texts ...string) {
	v.t.Helper()
	ok := len(got.Errors()) == n && (got.ExitCode == 0) == (n == 0)
	for _, d := range got.Errors() {
		ok = ok && !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(d.Summary+"\n"+d.Detail, text) })
	}
	if !ok {
		v.t.Errorf("want %d errors with %q, got %v", n, texts, got)
	}
}

func (v vault) wantSafes(want map[string]safe) {
	v.t.Helper()
	if got := v.api.all(); !maps.Equal(got, want) {
		v.t.Errorf("the API has %v, want %v", got, want)
	}
}

func (v vault) state() string {
	v.t.Helper()
	state, err := os.ReadFile(filepath.Join(v.Dir, "terraform.tfstate"))
	if err != nil {
		v.t.Fatal(err)
	}
	return string(state)
}

func (v vault) wantInState(want bool) {
	v.t.Helper()
	if state := v.state(); strings.Contains(state, `"instances"`) != want {
		v.t.Errorf("want a resource in the state: %t\n%s", want, state)
	}
}
