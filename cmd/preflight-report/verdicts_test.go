package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugintesting/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// expectVerdicts checks the status, and how the rows of some checks and kinds begin.
func (o output) expectVerdicts(t *testing.T, status int, want map[string]string) {
	t.Helper()
	o.expect(t, status)
	tables, _, _ := strings.Cut(o.stdout, "\nCounts")
	rows := regexp.MustCompile(` +`).ReplaceAllString(tables, " ")
	for name, start := range want {
		if !strings.Contains(rows, "\n "+name+" "+start) {
			t.Errorf("%s is not %q:\n%s", name, start, tables)
		}
	}
}

func (f *forge) test(t *testing.T, steps ...resource.TestStep) {
	t.Helper()
	resource.UnitTest(t, resource.TestCase{ProviderFactories: map[string]func() (*schema.Provider, error){"acme": f.provider}, Steps: steps})
}

const everySort = `
resource "acme_user" "a" { name = "ann-%[1]s" }
resource "acme_repo" "a" { name = "site-%[1]s" }
resource "acme_team" "a" { name = "core" }
resource "acme_namespace" "a" { name = "default" }
resource "acme_policy" "a" { name = "read" }
resource "acme_hook" "a" { name = "deploy" }
resource "acme_label" "a" { name = "bug" }
resource "acme_issue" "a" {
  author   = acme_user.a.name
  assignee = "nobody"
  hook     = acme_hook.a.name
  size     = "small"
}
data "acme_search" "a" {
  author = "root"
  query  = "open"
}
`

const refused = `
resource "acme_user" "root" { name = "root" }
resource "acme_issue" "b" { title = acme_user.root.name }
`

func TestVerdicts(t *testing.T) {
	file, f := beginAudit(t), newForge()
	f.exists[[2]string{"namespace", "default"}] = true
	f.test(t,
		resource.TestStep{Config: fmt.Sprintf(everySort, "old")},
		resource.TestStep{Config: fmt.Sprintf(everySort, "new")},
		resource.TestStep{Config: fmt.Sprintf(everySort, "new") + refused, ExpectError: regexp.MustCompile("the API refuses root")},
	)
	command(file).expectVerdicts(t, exitWrong, map[string]string{
		"user":  "proved",
		"size":  "proved", // no resource provides it
		"repo":  "wrong It found the old name after a rename",
		"label": "wrong It found a made-up key",
		"hook":  `wrong It never said "missing", but failed with "HTTP 404: no hook `,
		"token": "unproved It was asked for no object",

		"acme_user.name":      "proved It rejected a name in use, and that apply failed",
		"acme_team.name":      "unproved The API refused no name",
		"acme_policy.name":    "unproved The API refused no name",
		"acme_namespace.name": "wrong It rejected what the API accepted. Create adopts",
		"acme_repo.name":      "wrong Its kind repo is wrong",

		"acme_issue.author":   "proved Its kind found a value", // which only the plan has provided
		"acme_issue.size":     "proved",
		"acme_issue.assignee": "unproved The API confirmed none of its values",
		"acme_issue.hook":     "wrong Its kind hook is wrong",
		"acme_issue.title":    "unproved It passed no change that was applied",

		"data.acme_search.author": "proved",
		"data.acme_search.query":  "wrong It rejected what the API accepted",
	})
}

// The check's own look-up of the name has failed just before the create.
func TestAProbeAsksAboutANameThatHasJustFailed(t *testing.T) {
	file, f := beginAudit(t), newForge()
	hook := f.resource(&validation.Kind[string]{Name: "hook", Resource: "acme_hook"})
	hook.ReadContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		_, err := f.find("hook", cmp.Or(d.Get("name").(string), d.Id()))
		if err != nil {
			return diag.Errorf("%v", err)
		}
		return nil
	}
	provider := func() (*schema.Provider, error) {
		p, err := f.provider()
		p.ResourcesMap = map[string]*schema.Resource{"acme_hook": hook}
		return p, err
	}
	resource.UnitTest(t, resource.TestCase{
		ProviderFactories: map[string]func() (*schema.Provider, error){"acme": provider},
		Steps:             []resource.TestStep{{Config: `resource "acme_hook" "a" { name = "deploy" }`}},
	})
	command(file).expectVerdicts(t, exitWrong, map[string]string{"hook": `wrong It never said "missing"`})
}

func TestOnlyAWrongErrorFailsTheAudit(t *testing.T) {
	for warn, status := range map[string]int{"acme_team": exitWrong, "acme_repo.name": exitOK, "taken": exitOK} {
		t.Run(warn, func(t *testing.T) {
			file := beginAudit(t)
			t.Setenv("TF_PREFLIGHT_WARN", warn)
			newForge().test(t,
				resource.TestStep{Config: `resource "acme_repo" "a" { name = "old" }`},
				resource.TestStep{Config: `resource "acme_repo" "a" { name = "new" }`},
			)
			got := command(file)
			got.expect(t, status, "0 false alarms")
			got.expectVerdicts(t, status, map[string]string{"acme_repo.name": "wrong Its kind repo is wrong"})
		})
	}
}

// The plan warns that the name changes hands, and the gate lets it pass.
func TestAProvisionalWarningIsNoFalseAlarm(t *testing.T) {
	file := beginAudit(t)
	newForge().test(t,
		resource.TestStep{Config: `resource "acme_user" "a" { name = "ann" }`},
		resource.TestStep{Config: `
resource "acme_user" "a" { name = "anna" }
resource "acme_user" "b" {
  name       = "ann"
  depends_on = [acme_user.a]
}`},
	)
	command(file).expect(t, exitOK, "acme_user.name (handover)", "0 wrong", "0 false alarms")
}

// The gate would have waited for the rename, which here lasts until the create is over.
func TestAnAuditDoesNotGuessWhatTheGateWouldHaveDone(t *testing.T) {
	file, f := beginAudit(t), newForge()
	t.Setenv("TF_PREFLIGHT_WARN", "acme_policy")
	f.test(t,
		resource.TestStep{Config: `resource "acme_policy" "a" { name = "read" }`},
		resource.TestStep{PreConfig: f.overlapRenameAndCreate, Config: `
resource "acme_policy" "a" { name = "view" }
resource "acme_policy" "b" { name = "read" }`},
	)
	command(file).expect(t, exitOK, "0 false alarms")
}

func TestAMadeUpKeyGivesNoSecretAway(t *testing.T) {
	const secret = "k7-Zebra.Quartz-9x"
	file, f := beginAudit(t), newForge()
	f.test(t, resource.TestStep{Config: fmt.Sprintf(`resource "acme_token" "a" { name = %q }`, secret)})
	command(file).expectVerdicts(t, exitWrong, map[string]string{"token": `wrong It never said "missing", but failed with "HTTP 404: no token (sensitive`})

	report, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	madeUp := 0
	for _, key := range f.asked {
		if strings.Contains(string(report), key) {
			t.Errorf("the report has the key %q", key)
		}
		if key != secret {
			madeUp++
			if strings.Contains(key, "Zebra") || strings.Contains(key, "Quartz") {
				t.Errorf("the made-up key %q has a part of the secret", key)
			}
		}
	}
	if madeUp == 0 {
		t.Error("no key was made up")
	}
}
