package resource

import (
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"
	testing "github.com/mitchellh/go-testing-interface"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/acctest"
)

// Test calls [sdk.Test]. It does not write to c's maps or steps.
func Test(t testing.T, c TestCase) {
	t.Helper()
	run := acctest.New(t, len(c.Steps), c.Providers)
	defer run.Stop()

	n := len(c.Steps)
	steps := make([]sdk.TestStep, n, n+1)
	var lowered sdk.TestCase
	run.Translate(func() {
		for i, s := range c.Steps {
			steps[i] = s.lower(run, i)
		}
		lowered = c.lower(run, steps)
	})
	if n > 0 && c.Steps[n-1].ExpectWarning != nil {
		m := run.Marker()
		lowered.Steps = append(lowered.Steps, sdk.TestStep{Config: m.Config, ProtoV5ProviderFactories: m.V5, PreConfig: m.PreConfig, SkipFunc: m.SkipFunc})
		t = m.T
	}

	// The SDK writes an empty provider block for each name in Providers. It serves
	// the ones that are there before PreCheck, so names added after get only the block.
	preCheck := lowered.PreCheck
	lowered.PreCheck = func() {
		t.Helper()
		preCheck()
		for name := range c.Providers {
			lowered.Providers[name] = nil
		}
	}

	sdk.Test(t, lowered)
	run.EndStep()
}

// ParallelTest is [Test] for a test that may run beside others.
func ParallelTest(t testing.T, c TestCase) {
	t.Helper()
	t.Parallel()
	Test(t, c)
}

// UnitTest is [Test] for a test that runs whether or not TF_ACC is set.
func UnitTest(t testing.T, c TestCase) {
	t.Helper()
	c.IsUnitTest = true
	Test(t, c)
}

func (c TestCase) lower(run *acctest.Run, steps []sdk.TestStep) sdk.TestCase {
	served := run.Case(acctest.Factories{
		SDK:      c.ProviderFactories,
		V5:       c.ProtoV5ProviderFactories,
		V6:       c.ProtoV6ProviderFactories,
		External: acctest.Names(c.ExternalProviders),
	})
	return sdk.TestCase{
		IsUnitTest:                c.IsUnitTest,
		PreCheck:                  run.PreCheck(c.PreCheck),
		ProviderFactories:         served.SDK,
		ProtoV5ProviderFactories:  served.V5,
		ProtoV6ProviderFactories:  served.V6,
		Providers:                 served.Providers,
		ExternalProviders:         c.ExternalProviders,
		PreventPostDestroyRefresh: c.PreventPostDestroyRefresh,
		CheckDestroy:              acctest.Check(run, c.CheckDestroy),
		ErrorCheck:                c.ErrorCheck,
		Steps:                     steps,
		IDRefreshName:             c.IDRefreshName,
		IDRefreshIgnore:           c.IDRefreshIgnore,
	}
}

func (s TestStep) lower(run *acctest.Run, i int) sdk.TestStep {
	served := run.Step(i, acctest.Factories{
		SDK:      s.ProviderFactories,
		V5:       s.ProtoV5ProviderFactories,
		V6:       s.ProtoV6ProviderFactories,
		External: acctest.Names(s.ExternalProviders),
	})
	return sdk.TestStep{
		ResourceName:              s.ResourceName,
		PreConfig:                 run.PreConfig(i, s.PreConfig, s.ExpectWarning),
		Taint:                     s.Taint,
		Config:                    s.Config,
		Check:                     acctest.Check(run, s.Check),
		Destroy:                   s.Destroy,
		ExpectNonEmptyPlan:        s.ExpectNonEmptyPlan,
		ExpectError:               s.ExpectError,
		PlanOnly:                  s.PlanOnly,
		PreventDiskCleanup:        s.PreventDiskCleanup,
		PreventPostDestroyRefresh: s.PreventPostDestroyRefresh,
		SkipFunc:                  run.SkipFunc(s.SkipFunc),
		ImportState:               s.ImportState,
		ImportStateId:             s.ImportStateId,
		ImportStateIdPrefix:       s.ImportStateIdPrefix,
		ImportStateIdFunc:         s.ImportStateIdFunc,
		ImportStateCheck:          acctest.Check(run, s.ImportStateCheck),
		ImportStateVerify:         s.ImportStateVerify,
		ImportStateVerifyIgnore:   s.ImportStateVerifyIgnore,
		ImportStatePersist:        s.ImportStatePersist,
		RefreshState:              s.RefreshState,
		ProviderFactories:         served.SDK,
		ProtoV5ProviderFactories:  served.V5,
		ProtoV6ProviderFactories:  served.V6,
		ExternalProviders:         s.ExternalProviders,
	}
}
