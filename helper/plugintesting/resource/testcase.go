// Package resource runs acceptance tests. It is a drop-in for
// [github.com/hashicorp/terraform-plugin-testing/helper/resource]
// that takes Preflight's [schema.Provider], serves it as a released provider is
// served, and adds [TestStep.ExpectWarning].
//
// A test binary cannot hold both this package and helper/resource:
// the harnesses that they wrap both register the -sweep flag.
package resource

import (
	"regexp"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/config"
	"github.com/hashicorp/terraform-plugin-testing/querycheck"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
	"github.com/hashicorp/terraform-plugin-testing/tfversion"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// TestCase is [github.com/hashicorp/terraform-plugin-testing/helper/resource.TestCase]
// for Preflight's Provider.
type TestCase struct {
	IsUnitTest                bool
	PreCheck                  func()
	TerraformVersionChecks    []tfversion.TerraformVersionCheck
	PreventPostDestroyRefresh bool
	CheckDestroy              TestCheckFunc
	ErrorCheck                ErrorCheckFunc
	Steps                     []TestStep
	IDRefreshName             string
	IDRefreshIgnore           []string
	WorkingDir                string
	AdditionalCLIOptions      *AdditionalCLIOptions

	ProviderFactories        map[string]func() (*schema.Provider, error)
	ProtoV5ProviderFactories map[string]func() (tfprotov5.ProviderServer, error)
	ProtoV6ProviderFactories map[string]func() (tfprotov6.ProviderServer, error)
	ExternalProviders        map[string]ExternalProvider

	// Providers are served without being copied, so all the Terraform commands of a test share them.
	//
	// Deprecated: Use ProviderFactories.
	Providers map[string]*schema.Provider
}

// TestStep is [github.com/hashicorp/terraform-plugin-testing/helper/resource.TestStep]
// for Preflight's Provider.
type TestStep struct {
	// ExpectWarning fails the test unless a provider returns a matching warning
	// during this step. It is tried on each warning's summary, on its detail, and
	// on the two joined by a newline, none of them wrapped as Terraform prints
	// them. Warnings from ExternalProviders are not seen.
	ExpectWarning *regexp.Regexp

	ResourceName                         string
	PreConfig                            func()
	Taint                                []string
	Config                               string
	ConfigDirectory                      config.TestStepConfigFunc
	ConfigFile                           config.TestStepConfigFunc
	ImportStateConfigExact               bool
	ConfigVariables                      config.Variables
	Check                                TestCheckFunc
	Destroy                              bool
	ExpectNonEmptyPlan                   bool
	ExpectError                          *regexp.Regexp
	ConfigPlanChecks                     ConfigPlanChecks
	RefreshPlanChecks                    RefreshPlanChecks
	ConfigStateChecks                    []statecheck.StateCheck
	QueryResultChecks                    []querycheck.QueryResultCheck
	PlanOnly                             bool
	PreventDiskCleanup                   bool
	PreventPostDestroyRefresh            bool
	SkipFunc                             func() (bool, error)
	PostApplyFunc                        func()
	ImportState                          bool
	ImportStateKind                      ImportStateKind
	ImportStateId                        string
	ImportStateIdPrefix                  string
	ImportStateIdFunc                    ImportStateIdFunc
	ImportStateCheck                     ImportStateCheckFunc
	ImportPlanChecks                     ImportPlanChecks
	ImportStateVerify                    bool
	ImportStateVerifyIdentifierAttribute string
	ImportStateVerifyIgnore              []string
	ImportStatePersist                   bool
	RefreshState                         bool
	Query                                bool
	StateStore                           bool
	DefaultWorkspaceOnly                 bool
	VerifyStateStoreLock                 bool
	GenerateConfig                       bool

	ProviderFactories        map[string]func() (*schema.Provider, error)
	ProtoV5ProviderFactories map[string]func() (tfprotov5.ProviderServer, error)
	ProtoV6ProviderFactories map[string]func() (tfprotov6.ProviderServer, error)
	ExternalProviders        map[string]ExternalProvider
}
