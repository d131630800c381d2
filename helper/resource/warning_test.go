package resource_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/acctest/harnesstest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

var (
	config   = harnesstest.Config
	retiring = regexp.MustCompile("retiring soon")
)

func TestExpectWarningPasses(t *testing.T) {
	clitest.Setup(t)
	got := harnesstest.Record(t, func(t *harnesstest.T) {
		resource.UnitTest(t, resource.TestCase{
			ProviderFactories: harnesstest.Factories(),
			Steps: []resource.TestStep{
				{Config: config("old"), PlanOnly: true, ExpectNonEmptyPlan: true, ExpectWarning: retiring},
				{Config: config("old bad"), ExpectError: regexp.MustCompile("forbidden"), ExpectWarning: retiring},
				{Config: config("a"), SkipFunc: func() (bool, error) { return true, nil }, ExpectWarning: retiring},
				{Config: config("noisy"), ExpectWarning: regexp.MustCompile("^Thing read$")},
				{RefreshState: true, ExpectWarning: regexp.MustCompile(`^It is noisy\.$`)},
				{ImportState: true, ResourceName: "acme_thing.a", ExpectWarning: regexp.MustCompile(`read\sIt is`)},
			},
		})
	})
	if got.Failure != "" {
		t.Error(got.Failure)
	}
	if diff := cmp.Diff([]string{"Skipping step 3/6 due to SkipFunc"}, got.Logs); diff != "" {
		t.Errorf("logs (-want +got):\n%s", diff)
	}
}

func TestExpectWarningFails(t *testing.T) {
	const none = "expected a warning matching `retiring soon` but got none"
	plan := func(name string, warning *regexp.Regexp) resource.TestStep {
		return resource.TestStep{Config: config(name), PlanOnly: true, ExpectNonEmptyPlan: true, ExpectWarning: warning}
	}
	for name, tt := range map[string]struct {
		steps []resource.TestStep
		want  string
	}{
		"warning of a later step":    {[]resource.TestStep{plan("a", retiring), plan("old", nil)}, "Step 1/2, " + none},
		"warning of an earlier step": {[]resource.TestStep{plan("old", retiring), plan("a", retiring)}, "Step 2/2, " + none},
		"an error is no warning": {
			[]resource.TestStep{{Config: config("bad"), ExpectError: regexp.MustCompile("forbidden"), ExpectWarning: regexp.MustCompile("forbidden")}},
			"Step 1/1, expected a warning matching `forbidden` but got none",
		},
		"import": {
			[]resource.TestStep{{Config: config("a"), ImportState: true, ResourceName: "acme_thing.a", ImportStateId: "noisy", ExpectWarning: retiring}},
			"Step 1/1, expected a warning matching `retiring soon` but got only:\n\nWarning: Thing read\nIt is noisy.",
		},
		"not skipped": {
			[]resource.TestStep{{Config: "#", PlanOnly: true, SkipFunc: func() (bool, error) { return false, nil }, ExpectWarning: retiring}},
			"Step 1/1, " + none,
		},
		"the step's own failure": {[]resource.TestStep{plan("bad", retiring)}, "Step 1/1 error: "},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			clitest.Setup(t)
			got := harnesstest.Record(t, func(t *harnesstest.T) {
				resource.UnitTest(t, resource.TestCase{ProviderFactories: harnesstest.Factories(), Steps: tt.steps})
			})
			if !strings.HasPrefix(got.Failure, tt.want) {
				t.Errorf("got the failure %q, want %q", got.Failure, tt.want)
			}
		})
	}
}

func TestExpectWarningIgnoresTheFinalDestroy(t *testing.T) {
	clitest.Setup(t)
	destroyed := false
	got := harnesstest.Record(t, func(t *harnesstest.T) {
		resource.UnitTest(t, resource.TestCase{
			CheckDestroy: func(*terraform.State) error { destroyed = true; return nil },
			Steps: []resource.TestStep{
				{ProviderFactories: harnesstest.Factories(), Config: config("a"), ExpectWarning: regexp.MustCompile("deleted")},
			},
		})
	})
	if want := "Step 1/1, expected a warning matching `deleted` but got none"; got.Failure != want || !destroyed {
		t.Errorf("got the failure %q and destroyed = %t, want %q and true", got.Failure, destroyed, want)
	}
}
