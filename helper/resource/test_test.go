package resource_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/resource"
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
	for _, name := range []string{"one", "two", "three"} {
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
					if diags := testAccProvider.Configure(t.Context(), terraform.NewResourceConfigRaw(nil)); diags.HasError() {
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

// The SDK writes `provider "acme" {}` for Providers and not for factories, which
// shows when the configuration has a block of its own.
func TestImplicitProviderBlock(t *testing.T) {
	clitest.Setup(t)
	config := "provider \"acme\" {}\n" + harnesstest.Config("a")
	resource.UnitTest(t, resource.TestCase{
		Providers: map[string]*schema.Provider{"acme": harnesstest.Provider()},
		Steps: []resource.TestStep{
			{Config: config, ExpectError: regexp.MustCompile("Duplicate provider configuration")},
			{Config: harnesstest.Config("a"), PlanOnly: true, ExpectNonEmptyPlan: true},
		},
	})
	resource.UnitTest(t, resource.TestCase{
		ProviderFactories: harnesstest.Factories(),
		Steps:             []resource.TestStep{{Config: config, PlanOnly: true, ExpectNonEmptyPlan: true}},
	})
}

func TestEditsTakeEffectAndNothingIsWritten(t *testing.T) {
	clitest.Setup(t)
	p := harnesstest.Provider()
	factories := map[string]func() (*schema.Provider, error){
		"acme": func() (*schema.Provider, error) { return nil, errors.New("replaced in PreCheck") },
	}
	v5 := map[string]func() (tfprotov5.ProviderServer, error){}
	steps := make([]resource.TestStep, 2, 3)
	steps[0] = resource.TestStep{Config: harnesstest.Config("a"), Check: func(*terraform.State) error {
		steps[1].Config = harnesstest.Config("b")
		return nil
	}}
	steps[1] = resource.TestStep{
		Config:        "replaced in Check",
		Check:         resource.TestCheckResourceAttr("acme_thing.a", "id", "edited b"),
		ExpectWarning: regexp.MustCompile("Thing deleted"),
	}
	resource.UnitTest(t, resource.TestCase{
		ProviderFactories:        factories,
		ProtoV5ProviderFactories: v5,
		Steps:                    steps,
		PreCheck: func() {
			factories["acme"] = func() (*schema.Provider, error) { return p, nil } //nolint:unparam // the signature of a factory
			thing := p.ResourcesMap["acme_thing"]
			thing.ReadContext = schema.NoopContext
			thing.CreateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				d.SetId(fmt.Sprint("edited ", d.Get("name")))
				return nil
			}
		},
	})
	if len(factories) != 1 || len(v5) != 0 || steps[0].PreConfig != nil || steps[:3][2].Config != "" {
		t.Errorf("the case was written to: %v, %v, %+v", factories, v5, steps[:3])
	}
}

func TestProvidersAreStoppedAfterEachCommand(t *testing.T) {
	clitest.Setup(t)
	var (
		mu    sync.Mutex
		stops []context.Context
	)
	p := harnesstest.Provider()
	p.ConfigureContextFunc = func(ctx context.Context, _ *schema.ResourceData) (any, diag.Diagnostics) {
		mu.Lock()
		defer mu.Unlock()
		stop, _ := schema.StopContext(ctx)
		stops = append(stops, stop)
		return harnesstest.Meta, nil
	}
	checks := 0
	allStopped := func(*terraform.State) error {
		mu.Lock()
		defer mu.Unlock()
		for i, stop := range stops {
			select {
			case <-stop.Done():
				checks++
			case <-time.After(10 * time.Second):
				return fmt.Errorf("stop context %d of %d is still live", i+1, len(stops))
			}
		}
		return nil
	}
	resource.UnitTest(t, resource.TestCase{
		Providers:    map[string]*schema.Provider{"acme": p},
		CheckDestroy: allStopped,
		Steps:        []resource.TestStep{{Config: harnesstest.Config("a"), Check: allStopped}},
	})
	if checks == 0 {
		t.Error("no stop context was examined")
	}
}

func TestMistakesAreReportedAsUpstream(t *testing.T) {
	clitest.Setup(t)
	external := map[string]resource.ExternalProvider{"acme": {}}
	steps := []resource.TestStep{{Config: harnesstest.Config("a")}}
	for want, c := range map[string]resource.TestCase{
		"TestCase missing Steps": {ProviderFactories: harnesstest.Factories()},
		`TestCase provider "acme" set in both ExternalProviders and Providers`: {
			Providers: map[string]*schema.Provider{"acme": harnesstest.Provider()}, ExternalProviders: external, Steps: steps,
		},
		`TestCase provider "acme" set in both ExternalProviders and ProviderFactories`: {
			ProviderFactories: harnesstest.Factories(), ExternalProviders: external, Steps: steps,
		},
		`TestStep provider "acme" set in both ExternalProviders and ProviderFactories`: {
			Steps: []resource.TestStep{{Config: "#", ProviderFactories: harnesstest.Factories(), ExternalProviders: external}},
		},
		"only be specified either at the TestCase or TestStep level": {
			ProviderFactories: harnesstest.Factories(), Steps: []resource.TestStep{{Config: "#", ProviderFactories: harnesstest.Factories()}},
		},
		"TestStep 1/1 validation error: Providers must be specified": {
			Steps: []resource.TestStep{{Config: "#", ExpectWarning: regexp.MustCompile("")}},
		},
		"acme registered in both TestCase.ProviderFactories and TestCase.ProtoV5ProviderFactories": {
			ProviderFactories: harnesstest.Factories(), Steps: steps,
			ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){"acme": nil},
		},
		`unable to create provider "acme" from factory: no token`: {
			Steps: steps,
			ProviderFactories: map[string]func() (*schema.Provider, error){
				"acme": func() (*schema.Provider, error) { return nil, errors.New("no token") },
			},
		},
	} {
		got := harnesstest.Record(t, func(t *harnesstest.T) { resource.UnitTest(t, c) })
		if !strings.Contains(got.Failure, want) {
			t.Errorf("got the failure %q, want %q", got.Failure, want)
		}
	}
}
