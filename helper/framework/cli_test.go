package framework_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/framework"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/tfcli"
)

// wayVariable tells the provider's process how to declare its checks.
const wayVariable = "FRAMEWORK_TEST_WAY"

var ways = map[string]func() tfprotov6.ProviderServer{
	"in schemas": withRole(roleExists...).server,
	"by path":    func() tfprotov6.ProviderServer { return preflight.Wrap6(withRole().unwrapped(), byPath()) },
	"forgotten": func() tfprotov6.ProviderServer {
		return preflight.Wrap6(withAttributes(attributes{"role": text(roleExists...)}).unwrapped(), preflight.Config{})
	},
	"model": withRule(schema.Rule{Name: "show", On: schema.OnUpdate, Check: showModels.Check}).server,
}

func TestMain(m *testing.M) {
	clitest.Main(m, clitest.Providers{"test": func() {
		if err := serve(os.Getenv(wayVariable)); err != nil {
			panic(err)
		}
	}})
}

func serve(way string) error {
	const address = "example.com/test/test"
	version, err := strconv.Atoi(strings.TrimPrefix(way, "Serve "))
	if err != nil {
		return tf6server.Serve(address, ways[way])
	}
	// The resource has its check in its schema, and all else by path.
	c := byPath()
	c.Resources = nil
	p := withAttributes(attributes{"role": text(roleExists...)})
	return framework.Serve(func() provider.Provider { return p }, providerserver.ServeOpts{Address: address, ProtocolVersion: version}, c)
}

func TestServeRefusesAnUnknownProtocol(t *testing.T) {
	if err := serve("Serve 4"); err == nil || !strings.Contains(err.Error(), "must be 5 or 6") {
		t.Error(err)
	}
}

func workspace(t *testing.T, way, config string) clitest.Workspace {
	t.Helper()
	return clitest.NewWorkspace(t, config).With(wayVariable + "=" + way)
}

func hasEphemerals(cli tfcli.CLI) bool {
	return cli.AtLeast("1.11") || !cli.IsOpenTofu() && cli.AtLeast("1.10")
}

func hasActions(cli tfcli.CLI) bool { return !cli.IsOpenTofu() && cli.AtLeast("1.14") }

const triggered = `
action "test_thing" "a" {
  config { role = %s }
}
resource "terraform_data" "trigger" {
  lifecycle {
    action_trigger {
      events  = [before_create]
      actions = [action.test_thing.a]
    }
  }
}
`

func TestCLIRejectsInEveryClass(t *testing.T) {
	t.Parallel()
	cli := clitest.Setup(t)
	config, wrong := `
provider "test" { role = "admin" }
provider "test" {
  alias = "wrong"
  role  = "in-provider"
}
resource "test_thing" "aliased" { provider = test.wrong }
resource "test_thing" "sound" { role = "reader" }
resource "test_thing" "wrong" { role = "in-resource" }
data "test_thing" "wrong" { role = "in-data" }
`, []string{"in-provider", "in-resource", "in-data"}
	if hasEphemerals(cli) {
		config, wrong = config+`ephemeral "test_thing" "wrong" { role = "in-ephemeral" }`, append(wrong, "in-ephemeral")
	}
	var want []string
	for _, role := range slices.Sorted(slices.Values(wrong)) {
		want = append(want, fmt.Sprintf("role %q does not exist", role))
	}
	for _, way := range []string{"in schemas", "by path", "Serve 0", "Serve 5"} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			result := workspace(t, way, config).Run("plan")
			var got []string
			for _, d := range result.Errors() {
				got = append(got, d.Summary)
			}
			slices.Sort(got)
			if diff := cmp.Diff(want, got); diff != "" || len(result.Warnings()) > 0 {
				t.Errorf("errors (-want +got):\n%s%s", diff, result)
			}
		})
	}
}

func TestCLIChecksEphemeralResources(t *testing.T) {
	t.Parallel()
	if !hasEphemerals(clitest.Setup(t)) {
		t.Skip("this CLI has no ephemeral resources")
	}
	// Terraform opens it during an apply only if something needs it.
	const config = `
resource "terraform_data" "role" { input = "loud-typo" }
ephemeral "test_thing" "a" { role = %s }
provider "test" {
  alias = "user"
  role  = ephemeral.test_thing.a.role
}
resource "test_thing" "a" { provider = test.user }
`
	for name, c := range map[string]struct {
		way, command, role string
		rejected           bool
	}{
		"at plan":             {"in schemas", "plan", `"loud-typo"`, true},
		"by path":             {"by path", "plan", `"loud-typo"`, true},
		"known only at apply": {"in schemas", "apply", "terraform_data.role.output", true},
		"sound":               {"in schemas", "apply", `"loud"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := workspace(t, c.way, fmt.Sprintf(config, c.role)).Run(c.command)
			rejected := strings.Contains(result.String(), `role "loud-typo" does not exist`)
			opened := strings.Contains(result.String(), "it was opened")
			if rejected != c.rejected || opened == c.rejected || (result.ExitCode != 0) != c.rejected {
				t.Errorf("rejected: %t, opened: %t; %s", rejected, opened, result)
			}
		})
	}
}

func TestCLIAcceptsWhatThePlanProvides(t *testing.T) {
	t.Parallel()
	const config = `
resource "test_thing" "writer" { name = "writer" }
resource "test_thing" "user" {
  name = "user"
  role = "${test_thing.writer.name}%s"
}
`
	w := workspace(t, "model", fmt.Sprintf(config, "s"))
	if result := w.Run("plan"); len(result.Errors()) != 1 || result.Errors()[0].Summary != `role "writers" does not exist` {
		t.Error(result)
	}
	w.Write(fmt.Sprintf(config, ""))
	if result := w.MustRun("apply"); len(result.Warnings()) > 0 {
		t.Error(result)
	}
}

func TestCLIChecksActions(t *testing.T) {
	t.Parallel()
	if !hasActions(clitest.Setup(t)) {
		t.Skip("this CLI has no actions")
	}
	const later = `resource "terraform_data" "role" { input = "amdin" }`
	for name, c := range map[string]struct {
		way, command, role string
		rejected           bool
	}{
		"at plan":             {"in schemas", "plan", `"amdin"`, true},
		"by path":             {"by path", "plan", `"amdin"`, true},
		"known only at apply": {"in schemas", "apply", "terraform_data.role.output", true},
		"sound":               {"in schemas", "apply", `"admin"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := workspace(t, c.way, fmt.Sprintf(triggered, c.role)+later).Run(c.command)
			rejected := result.ExitCode != 0 && strings.Contains(result.String(), `role "amdin" does not exist`)
			if ran := strings.Contains(result.Stdout, "the action ran"); rejected != c.rejected || ran == c.rejected {
				t.Errorf("rejected: %t, ran: %t; %s", rejected, ran, result)
			}
		})
	}
}

func TestCLIWarnsOfAForgottenConfig(t *testing.T) {
	t.Parallel()
	result := workspace(t, "forgotten", `resource "test_thing" "a" { role = "amdin" }`).MustRun("plan")
	if warnings := result.Warnings(); len(warnings) == 0 || !strings.Contains(warnings[0].String(), forgotten) {
		t.Error(result)
	}
}

func TestCLIGivesModelsTheirNulls(t *testing.T) {
	t.Parallel()
	w := workspace(t, "model", `resource "test_thing" "a" {
  name   = ""
  public = false
}`)
	w.MustRun("apply")
	w.Write(`resource "test_thing" "a" {
  name   = ""
  weight = 2
}`)
	const want = `from "1" "" <null> false <null> to "1" "" <null> <null> 2.000000`
	if result := w.Run("plan"); len(result.Errors()) != 1 || result.Errors()[0].Summary != want {
		t.Error(result)
	}
}
