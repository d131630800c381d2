// Package plantest tests a provider's checks in milliseconds, with no CLI.
//
// It plans one resource through the provider's real protocol server, with the
// calls that "terraform plan -refresh=false" makes, and returns what the user
// would be told:
//
//	plantest.Plan(t, plantest.Case{
//		Provider: provider.New(),
//		Resource: "example_instance",
//		Config: map[string]any{
//			"image":   "debian-11",
//			"subnets": []any{plantest.Unknown, "subnet-ap"},
//		},
//	}).Expect(t,
//		plantest.Warning("image", "is deprecated"),
//		plantest.Error("subnets[1]", "does not exist"),
//	)
//
// The TF_PREFLIGHT variables apply as they do to a running provider. A test fails if it inherits
// TF_PREFLIGHT=off from the shell, since no check would run. A test may still set that value itself.
package plantest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// Unknown stands, anywhere in a configuration, for a value that is known only after apply.
var Unknown any = unknown{}

type unknown struct{}

// Case is one resource or action to plan, one data source to read, or one ephemeral resource to open.
//
// Its maps hold Go strings, bools and numbers, slices for lists and sets, and
// maps with string keys. Nested blocks are a slice of maps, even where there can
// be only one, but the Framework's single block is one map. What is nil or left out
// is null.
type Case struct {
	// Provider is the provider to test. The case configures it, so parallel cases must not share one.
	Provider *schema.Provider
	// Server replaces Provider for one that is wrapped or muxed.
	Server tfprotov5.ProviderServer
	// Server6 replaces Provider for one on protocol 6.
	Server6 tfprotov6.ProviderServer

	ProviderConfig map[string]any

	// Set one of these four to a type name. An action is planned, and never invoked. An ephemeral
	// resource is opened and closed.
	Resource          string
	DataSource        string
	EphemeralResource string
	Action            string

	Config map[string]any

	// State is the resource's prior state, or nil to plan its creation. As in a
	// real state, defaults belong in it; an "id" is made up if there is none.
	State map[string]any
	// Replace plans a replacement even if no change forces one, as -replace does.
	Replace bool
	// Delete plans to remove the resource, which has a State and no Config.
	Delete bool

	// Trace, if set, records what the case's checks do.
	Trace *Trace
}

// Plan runs the case, and ends the test if the case itself is wrong.
func Plan(t testing.TB, c Case) Findings {
	t.Helper()
	return PlanAll(t, c)[0]
}

// PlanAll plans several resources in order, as one Terraform command would, and returns the findings of
// each. Only the first case sets the provider and its configuration. Findings about those go to the
// first case. Every State is read before any resource is planned. Put a resource before those that
// refer to it, as Terraform would.
func PlanAll(t testing.TB, cases ...Case) []Findings {
	t.Helper()
	if startedOff && settings.OffByEnvironment() {
		t.Fatalf("plantest: the environment has %s=off, so no check would run; unset it", settings.EnvMode)
	}
	findings, err := runAll(t.Context(), cases)
	if err != nil {
		t.Fatal(err)
		return make([]Findings, len(cases)) // for a TB whose Fatal returns
	}
	return findings
}

var startedOff = settings.OffByEnvironment()

// Run is [Plan] for use outside a test, or with a context of your own. It returns an error only for a
// mistake in the case, such as a misspelt attribute. Everything that the provider reports is a finding.
// Like Terraform, Run stops after a call that reports an error.
func Run(ctx context.Context, c Case) (Findings, error) {
	findings, err := runAll(ctx, []Case{c})
	if err != nil {
		return nil, err
	}
	return findings[0], nil
}

func runAll(ctx context.Context, cases []Case) (_ []Findings, err error) {
	if len(cases) == 0 {
		return nil, errors.New("plantest: there is no case")
	}
	for i, c := range cases {
		if err := c.validate(i == 0); err != nil {
			return nil, caseError(len(cases), i, err)
		}
	}
	server6, server5 := cases[0].Server6, cases[0].Server
	if p := cases[0].Provider; p != nil {
		server5 = p.GRPCProvider()
		//nolint:errcheck // It only ends the goroutines that configuring started.
		defer server5.StopProvider(ctx, &tfprotov5.StopProviderRequest{})
	}
	if server5 != nil {
		if server6, err = tf5to6server.UpgradeServer(ctx, func() tfprotov5.ProviderServer { return server5 }); err != nil {
			return nil, fmt.Errorf("plantest: %w", err)
		}
	}
	return run(ctx, server6, cases)
}

func caseError(cases, i int, err error) error {
	if cases == 1 {
		return fmt.Errorf("plantest: %w", err)
	}
	return fmt.Errorf("plantest: case %d: %w", i, err)
}

func (c Case) validate(first bool) error {
	servers := len(slices.DeleteFunc([]bool{c.Provider != nil, c.Server != nil, c.Server6 != nil}, func(set bool) bool { return !set }))
	types := len(slices.DeleteFunc([]string{c.Resource, c.DataSource, c.EphemeralResource, c.Action}, func(name string) bool { return name == "" }))
	switch {
	case first && servers != 1:
		return errors.New("set exactly one of Provider and Server, or else Server6")
	case !first && (servers > 0 || c.ProviderConfig != nil):
		return errors.New("only the first case has the provider and its configuration")
	case types != 1:
		return errors.New("set exactly one of Resource and DataSource, or else EphemeralResource or Action")
	case c.DataSource != "" && c.State != nil:
		return errors.New("a data source has no State")
	case c.Resource == "" && c.State != nil:
		return errors.New("only a resource has a State")
	case c.Replace && c.State == nil:
		return errors.New("there is nothing to Replace without a State")
	case c.Delete && (c.State == nil || c.Config != nil || c.Replace):
		return errors.New("a case with Delete has a State, and neither Config nor Replace")
	}
	return nil
}
