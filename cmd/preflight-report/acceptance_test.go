package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/provider"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugintesting/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

func TestMain(m *testing.M) {
	clitest.Main(m, clitest.Providers{"example": func() { plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: provider.Server}) }})
}

const applies = `
resource "acme_server" "first" {
  name  = "first"
  image = "debian"
  zone  = "north"
}
resource "acme_server" "second" {
  name  = "second"
  peer  = acme_server.first.name
  label = acme_server.first.id
}
resource "acme_hidden" "a" { name = "hidden-a" }
resource "acme_kept" "a" { name = "kept-a" }
resource "acme_lagged" "a" { name = "lagged-a" }
`

const fails = `
resource "acme_server" "old" {
  name  = "old"
  image = "retired"
}
resource "acme_server" "big" {
  name = "big"
  size = "huge"
}
`

// beginAudit returns the report file of the test cases that follow.
func beginAudit(t *testing.T) string {
	t.Helper()
	clitest.Setup(t)
	file := filepath.Join(t.TempDir(), "audit.jsonl")
	t.Setenv("TF_PREFLIGHT", "audit")
	t.Setenv("TF_PREFLIGHT_REPORT", file)
	t.Setenv("TF_PREFLIGHT_TIMEOUT", "1s") // A wrong kind is asked for this long.
	return file
}

// auditSuite runs the steps as parallel tests, and returns the file that they share.
func auditSuite(t *testing.T, steps ...resource.TestStep) string {
	t.Helper()
	file := beginAudit(t)
	s := &store{objects: map[string]object{}}
	t.Run("suite", func(t *testing.T) {
		for _, step := range steps {
			t.Run("", func(t *testing.T) {
				resource.ParallelTest(t, resource.TestCase{
					IsUnitTest:        true,
					ProviderFactories: map[string]func() (*schema.Provider, error){"acme": s.wrongProvider},
					Steps:             []resource.TestStep{step},
				})
			})
		}
	})
	return file
}

func TestAuditOfWrongChecks(t *testing.T) {
	file := auditSuite(t,
		resource.TestStep{Config: applies},
		resource.TestStep{Config: fails, ExpectError: regexp.MustCompile("the API refuses old")},
	)
	got := command(file)
	got.expect(t, exitWrong, "2 false alarms and 1 confirmed rejection in 12 applied changes")
	if confirmed := regexp.MustCompile(`acme_server.image +0 +1 `); !confirmed.MatchString(got.stdout) {
		t.Errorf("no row matches %q:\n%s", confirmed, got.stdout)
	}
	got.expectVerdicts(t, exitWrong, map[string]string{
		"acme_server.image":  "proved It passed a change that was applied",
		"acme_server.label":  "wrong It rejected what the API accepted",
		"acme_server.unused": "unproved It never ran",
		"acme_server.zone":   `unproved It never got an answer: "403"`,
		"hidden":             "wrong It did not find an object just created",
		"kept":               "wrong It found every object that was just deleted",
		"lagged":             "proved",
	})
	_, findings, _ := strings.Cut(got.stdout, "\nFalse alarms")
	compareWithGolden(t, "wrong-checks.golden", "False alarms"+findings)

	probes := 0
	_, _, err := reportfile.Read(file, func(line *reportfile.Line) error {
		if line.Event == reportfile.Probed && line.Kind == "lagged" && line.Key != reportfile.MadeUpKey {
			probes++
		}
		return nil
	})
	if err != nil || probes != 2 {
		t.Errorf("the kind that lags was probed %d times, want after its create and its delete: %v", probes, err)
	}
}

// Which of the two is rejected, and which of them the API refuses, are separate races.
func TestAuditDoesNotBlameATrueDuplicate(t *testing.T) {
	const twins = `
resource "acme_server" "twin" {
  count = 2
  name  = "twin"
  size  = count.index
}`
	got := command(auditSuite(t, resource.TestStep{Config: twins, ExpectError: regexp.MustCompile("the API refuses twin")}))
	got.expect(t, exitOK, "acme_server.name (duplicate)", "0 false alarms")
}

func TestConcurrentWritersTearNoLine(t *testing.T) {
	const commands, roles = 3, 40
	clitest.Setup(t)
	server, err := api.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	file := filepath.Join(t.TempDir(), "plans.jsonl")

	var config strings.Builder
	for _, alias := range []string{"a", "b"} {
		fmt.Fprintf(&config, `
provider "example" { alias = %[1]q }
resource "example_role" %[1]q {
  provider = example.%[1]s
  count    = %[2]d
  name     = "%[1]s-${count.index}"
}`, alias, roles)
	}
	t.Run("plans", func(t *testing.T) {
		for range commands {
			t.Run("", func(t *testing.T) {
				t.Parallel()
				clitest.NewWorkspace(t, config.String()).With("EXAMPLE_ENDPOINT="+server.URL, "TF_PREFLIGHT_REPORT="+file).MustRun("plan")
			})
		}
	})

	// A torn line would be an error, and a lost one would change the count.
	if got, want := command(file), (output{exitOK, fmt.Sprintf("%d values verified\n", commands*2*roles), ""}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
