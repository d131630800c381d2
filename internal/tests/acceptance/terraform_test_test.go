package acceptance_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// test runs `terraform test` with a section of the archive as its one file.
func (l lab) test(section string) tfcli.Result {
	l.t.Helper()
	if !l.CLI.AtLeast("1.7") {
		l.t.Skipf("%s has no test command with overrides", l.CLI)
	}
	if err := os.WriteFile(filepath.Join(l.Dir, "main.tftest.hcl"), []byte(l.sections(section)), 0o600); err != nil {
		l.t.Fatal(err)
	}
	return l.RunText("test", "-no-color")
}

func TestRunsOfTerraformTestAreApart(t *testing.T) {
	if got := newLab(t, "terraform_test").use("module").test("create, then expect nothing"); got.ExitCode != 0 || strings.Contains(got.Stdout, "Warning: role") {
		t.Error(got)
	}
}

func TestOverriddenResourceInTerraformTest(t *testing.T) {
	l := newLab(t, "terraform_test").use("module")
	if got := l.test("override"); got.ExitCode != 0 || !strings.Contains(got.Stdout, `Warning: role "app" does not exist yet`) {
		t.Errorf("a literal name: %s", got)
	}
	l.use("module with a variable")
	if got := l.test("override"); got.ExitCode == 0 || !strings.Contains(got.Stderr, `Error: role "app" does not exist`) {
		t.Errorf("a name from a variable: %s", got)
	}
	if got := l.with("TF_PREFLIGHT_SKIP=lab_grant.role").test("override"); got.ExitCode != 0 {
		t.Errorf("with the check skipped: %s", got)
	}
}

// The server is gone by the end of the test, and could not be created again.
func TestCleanUpOfTerraformTest(t *testing.T) {
	t.Parallel()
	for _, skip := range []string{"", "lab_server.image"} {
		t.Run("skip="+skip, func(t *testing.T) {
			l := newLab(t, "terraform_test").use("module").with("TF_PREFLIGHT_SKIP=" + skip)
			l.api.created = func(kind string) {
				if kind == "grant" {
					delete(l.api.objects, "image/legacy")
					delete(l.api.objects, "server/web")
				}
			}
			got := l.test("leave a retired image")
			blocked := strings.Contains(got.Stderr, `image "legacy" does not exist`)
			if cleaned := slices.Contains(l.api.keys("delete"), "role/app"); cleaned == blocked {
				t.Errorf("cleaned up: %v; %s", cleaned, got)
			}
			between := !l.CLI.IsOpenTofu() && l.CLI.AtLeast("1.12") && !l.CLI.AtLeast("1.15") // not observed
			if want := skip == "" && (l.CLI.IsOpenTofu() || !l.CLI.AtLeast("1.12")); blocked != want && !between {
				t.Errorf("%s: blocked = %v, want %v", l.CLI, blocked, want)
			}
		})
	}
}
