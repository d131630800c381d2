package resource_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	sdkterraform "github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/hashicorp/terraform-plugin-testing/config"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugintesting/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/acctest/harnesstest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

func TestMain(m *testing.M) {
	if os.Getenv("SWEEP") == "" {
		clitest.Main(m, nil)
	}
	resource.AddTestSweepers("acme_thing", &resource.Sweeper{Name: "acme_thing", F: func(region string) error {
		fmt.Println("swept", region)
		return nil
	}})
	resource.TestMain(m)
}

func TestSweepers(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-sweep=north", "-test.run=^$")
	cmd.Env = append(os.Environ(), "SWEEP=1")
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "swept north") {
		t.Errorf("the sweeper did not run: %v\n%s", err, out)
	}
}

func TestSharedProviderInParallel(t *testing.T) {
	clitest.Setup(t)
	testAccProvider := harnesstest.Provider()
	providers := map[string]*schema.Provider{"acme": testAccProvider}
	for _, name := range []string{"one", "two"} {
		t.Run(name, func(t *testing.T) {
			hasMeta := func(*terraform.State) error {
				if meta := testAccProvider.Meta(); meta != harnesstest.Meta {
					return fmt.Errorf("Meta() = %v", meta)
				}
				return nil
			}
			resource.ParallelTest(t, resource.TestCase{
				IsUnitTest: true,
				Providers:  providers,
				PreCheck: func() {
					if diags := testAccProvider.Configure(t.Context(), sdkterraform.NewResourceConfigRaw(nil)); diags.HasError() {
						t.Fatal(diags)
					}
				},
				CheckDestroy: hasMeta,
				Steps: []resource.TestStep{
					{Config: harnesstest.Config("bad"), ExpectError: regexp.MustCompile("forbidden")},
					{Config: harnesstest.Config(name), Check: resource.ComposeTestCheckFunc(hasMeta, resource.TestCheckResourceAttr("acme_thing.a", "id", name))},
				},
			})
		})
	}
}

var retiring = regexp.MustCompile("retiring soon")

func TestExpectWarningPasses(t *testing.T) {
	clitest.Setup(t)
	file := filepath.Join(t.TempDir(), "main.tf")
	source := "variable \"name\" {}\nresource \"acme_thing\" \"a\" {\n  name = var.name\n}\n"
	if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	resource.UnitTest(t, resource.TestCase{Steps: []resource.TestStep{
		{
			ProviderFactories: harnesstest.Factories(),
			Config:            harnesstest.Config("old bad"),
			ExpectError:       regexp.MustCompile("forbidden"),
			ExpectWarning:     retiring,
		},
		{
			ProviderFactories: harnesstest.Factories(),
			Config:            harnesstest.Config("a"),
			SkipFunc:          func() (bool, error) { return true, nil },
			ExpectWarning:     retiring,
		},
		{
			ProviderFactories: harnesstest.Factories(),
			ConfigFile:        config.StaticFile(file),
			ConfigVariables:   config.Variables{"name": config.StringVariable("old")},
			ConfigStateChecks: []statecheck.StateCheck{statecheck.ExpectKnownValue("acme_thing.a", tfjsonpath.New("id"), knownvalue.StringExact("old"))},
			ExpectWarning:     retiring,
		},
	}})
}

func TestFailures(t *testing.T) {
	for want, c := range map[string]resource.TestCase{
		"Step 1/2, expected a warning matching `retiring soon` but got none": {Steps: []resource.TestStep{
			{Config: harnesstest.Config("a"), PlanOnly: true, ExpectNonEmptyPlan: true, ExpectWarning: retiring},
			{Config: harnesstest.Config("old")},
		}},
		// Only the final destroy gives this warning.
		"Step 1/1, expected a warning matching `deleted` but got none": {Steps: []resource.TestStep{
			{Config: harnesstest.Config("a"), ExpectWarning: regexp.MustCompile("deleted")},
		}},
		`Test validation error: TestCase provider "acme" set in both ExternalProviders and ProviderFactories`: {
			ExternalProviders: map[string]resource.ExternalProvider{"acme": {}},
			Steps:             []resource.TestStep{{Config: "#"}},
		},
	} {
		clitest.Setup(t)
		c.ProviderFactories = harnesstest.Factories()
		if got := harnesstest.Record(t, func(t *harnesstest.T) { resource.UnitTest(t, c) }); got.Failure != want {
			t.Errorf("got the failure %q, want %q", got.Failure, want)
		}
	}
}
