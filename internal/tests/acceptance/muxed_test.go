package acceptance_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugintesting/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fronts"
)

func TestReferencesCrossTheHalvesBothWays(t *testing.T) {
	l := newCloud(t, "muxed", fronts.Muxed).use("both ways")
	l.run("plan -var typo=x", rejects("cloud_net.second", `host "webx" does not exist`, `Did you mean "web"?`))
	l.run("apply").asked("host/web", "net/first", "net/second")
	l.run("destroy")
}

func TestFindingsByPathAreAtTheRightLine(t *testing.T) {
	t.Parallel()
	for _, front := range fronts.All {
		t.Run(string(front), func(t *testing.T) {
			got := newCloud(t, "muxed", front).use("mistakes").run("plan",
				rejects("cloud_host.web", `medium "floppy" does not exist`), rejects("cloud_host.web", "(sensitive value of password)"))
			lines := []int{got.Diagnostics[0].Line, got.Diagnostics[1].Line}
			if slices.Sort(lines); !slices.Equal(lines, []int{1, 6}) || strings.Contains(got.Stdout, "hunter2") {
				t.Errorf("the findings are at lines %v: %s", lines, got.Stdout)
			}
		})
	}
}

func TestReplacementByPathIsSoftenedAndLeavesNoMark(t *testing.T) {
	t.Parallel()
	for _, front := range []fronts.Front{fronts.SDK, fronts.Framework5} {
		t.Run(string(front), func(t *testing.T) {
			l := newCloud(t, "muxed", front).use("late image")
			l.run("apply -var image=debian")
			l.run("apply -var image=wrong", warns("cloud_host.web", `image "wrong" does not exist`, alreadyDestroyed)).sent("create", "host/web")
			var state struct {
				Resources []struct{ Instances []struct{ Private []byte } }
			}
			if err := json.Unmarshal([]byte(l.RunText("state", "pull").Stdout), &state); err != nil {
				t.Fatal(err)
			}
			if private := state.Resources[0].Instances[0].Private; bytes.Contains(private, []byte("preflight")) {
				t.Errorf("the state has the private data %s", private)
			}
		})
	}
}

func TestProviderBlockOfAMux(t *testing.T) {
	l := newCloud(t, "muxed", fronts.Muxed).use("both ways", "excuse").with(`LAB_SETTINGS={"ProviderBlock": true}`)
	l.run("plan -var typo=x -out=saved")
	l.run("apply saved")
}

func TestExpectWarningSeesAWrappedServer(t *testing.T) {
	t.Parallel()
	clitest.Setup(t)
	server := cloud(client(newAPI(t).url)).Server(fronts.Muxed).V6
	resource.Test(t, resource.TestCase{
		IsUnitTest:               true,
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){"cloud": func() (tfprotov6.ProviderServer, error) { return server, nil }}, //nolint:unparam // the harness sets the type
		Steps: []resource.TestStep{{
			Config:        openLab(t, "muxed").sections("other spelling"),
			ExpectWarning: regexp.MustCompile(`host "WEB" does not exist yet`),
		}},
	})
}

func TestBadModeIsBlamedOnTheProviderBlock(t *testing.T) {
	l := newCloud(t, "muxed", fronts.Muxed).use("both ways", "bad mode").with(`LAB_SETTINGS={"ProviderBlock": true}`)
	if got := l.run("plan", rejects("", `"of"`)); !strings.Contains(got.Diagnostics[0].Snippet, `provider "cloud"`) {
		t.Errorf("the error points at %q", got.Diagnostics[0].Snippet)
	}
	l.with("TF_PREFLIGHT=off").run("plan")
}
