package lookups

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

// wayVariable tells the provider's process how to serve it.
const wayVariable = "LOOKUPS_TEST_WAY"

func TestMain(m *testing.M) {
	clitest.Main(m, clitest.Providers{"test": func() {
		var all []schema.NetworkValidator
		for name, k := range map[string]kind{
			"subnet": finders["resource"], "route": {Resource: "test_route", Parents: inRegion}, "found": finders["data source"], "listed": listing,
		} {
			k.Name = name
			all = append(all, k.Exists())
		}
		c := preflight.Config{Resources: map[string]preflight.Checks{
			"test_server": {Attributes: map[string]preflight.Attribute{"subnet": {NetworkValidators: all}}},
		}}
		serve := func() tfprotov6.ProviderServer { return ways[os.Getenv(wayVariable)](&api{}, c).V6 }
		if err := tf6server.Serve("example.com/test/test", serve); err != nil {
			panic(err)
		}
	}})
}

func TestCLI(t *testing.T) {
	t.Parallel()
	const sound = `
resource "test_server" "home" { subnet = "front" }
resource "test_server" "away" {
  region = "two"
  subnet = "edge"
}
`
	for _, way := range []string{"mux, read by the SDK", "mux, read by the Framework"} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			w := clitest.NewWorkspace(t, sound).With(wayVariable + "=" + way)
			if got := w.MustRun("plan"); got.Changes.Add != 2 || len(got.Diagnostics) > 0 {
				t.Error(got)
			}

			w.Write(strings.Replace(sound, "edge", "front", 1))
			result := w.Run("plan")
			var got []string
			for _, d := range result.Diagnostics {
				got = append(got, d.Severity+" on "+d.Address+": "+d.Summary)
			}
			slices.Sort(got)
			var want []string
			for _, name := range []string{"found", "listed", "route", "subnet"} {
				want = append(want, "error on test_server.away: "+name+` "front" in region "two" does not exist`)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("diagnostics (-want +got):\n%s", diff)
			}
		})
	}
}
