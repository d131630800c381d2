package clitest_test

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

func TestMain(m *testing.M) {
	clitest.Main(m, clitest.Providers{
		"probe": func() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: probe}) },
	})
}

// probe has a data source that reports its process ID as a warning, and that
// refuses its name when PROBE_ERROR is set.
func probe() *schema.Provider {
	return &schema.Provider{DataSourcesMap: map[string]*schema.Resource{"probe_process": {
		Schema: map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}},
		ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			if summary := os.Getenv("PROBE_ERROR"); summary != "" {
				return diag.Diagnostics{{Summary: summary, Detail: "why", AttributePath: cty.GetAttrPath("name")}}
			}
			d.SetId("id")
			return diag.Diagnostics{{Severity: diag.Warning, Summary: strconv.Itoa(os.Getpid())}}
		},
	}}}
}

const config = `data "probe_process" "a" {
  name = "x"
}
`

func TestEnvironmentIsPerCommand(t *testing.T) {
	t.Parallel()
	w := clitest.NewWorkspace(t, config+`resource "terraform_data" "a" {}`)

	got := w.With("PROBE_ERROR=refused").Run("plan")
	want := []tfcli.Diagnostic{{
		Severity: "error", Summary: "refused", Detail: "why", Address: "data.probe_process.a",
		File: "main.tf", Line: 2, Snippet: `  name = "x"`, Marked: `"x"`,
	}}
	if diff := cmp.Diff(want, got.Diagnostics); diff != "" || got.ExitCode != 1 {
		t.Errorf("exit code %d; diagnostics (-want +got):\n%s", got.ExitCode, diff)
	}
	if got := w.MustRun("apply").Changes; got != (tfcli.Changes{Add: 1}) {
		t.Errorf("changes = %+v, want one addition", got)
	}
}

func TestEachAliasHasAProcess(t *testing.T) {
	t.Parallel()
	w := clitest.NewWorkspace(t, config+`
provider "probe" { alias = "b" }
data "probe_process" "b" { provider = probe.b }
`)
	result := w.MustRun("plan")
	pids := map[string]bool{strconv.Itoa(os.Getpid()): true}
	for _, warning := range result.Warnings() {
		pids[warning.Summary] = true
	}
	if len(pids) != 3 {
		t.Errorf("want two processes besides the test's, got %s", result)
	}
}

func TestValidateIsParsed(t *testing.T) {
	t.Parallel()
	result := clitest.NewWorkspace(t, strings.Replace(config, "name", "nome", 1)).Run("validate")
	if errs := result.Errors(); len(errs) != 1 || errs[0].Marked != "nome" {
		t.Errorf("want one error at nome, got %s", result)
	}
}

func TestHarnessFindsItsProvider(t *testing.T) {
	t.Parallel()
	clitest.Setup(t)
	resource.UnitTest(t, resource.TestCase{
		ProviderFactories: map[string]func() (*schema.Provider, error){
			"probe": func() (*schema.Provider, error) { return probe(), nil }, //nolint:unparam // The harness sets the signature.
		},
		Steps: []resource.TestStep{{Config: config, Check: resource.TestCheckResourceAttr("data.probe_process.a", "id", "id")}},
	})
}

func TestSetupWithoutACLI(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		env  []string
		flag string
		want string
	}{
		"skips":            {want: "--- SKIP"},
		"fails in CI":      {env: []string{"CI=true"}, want: "--- FAIL"},
		"short skips":      {env: []string{"CI=true"}, flag: "-test.short", want: "--- SKIP"},
		"wrong path fails": {env: []string{tfcli.PathVariable + "=missing"}, want: "--- FAIL"},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=TestValidateIsParsed", tc.flag)
			cmd.Env = append([]string{"PATH=" + t.TempDir(), "GORACE=atexit_sleep_ms=0"}, tc.env...)
			if out, err := cmd.CombinedOutput(); !strings.Contains(string(out), tc.want) {
				t.Errorf("want %q, got %v:\n%s", tc.want, err, out)
			}
		})
	}
}
