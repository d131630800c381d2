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
// The TF_PREFLIGHT variables apply as they do to a running provider.
package plantest

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// Unknown stands, anywhere in a configuration, for a value that is known only after apply.
var Unknown any = unknown{}

type unknown struct{}

// Case is one resource to plan, or one data source to read.
//
// Its maps hold Go strings, bools and numbers, slices for lists and sets, and
// maps with string keys. Nested blocks are a slice of maps, even where there can
// be only one, unless the block is the Framework's single one. What is nil or left out is null.
type Case struct {
	// Provider is configured by the case, so cases that run at once need one each.
	Provider *schema.Provider
	// Server replaces Provider for one that is wrapped or muxed.
	Server tfprotov5.ProviderServer
	// Server6 replaces Provider for one on protocol 6.
	Server6 tfprotov6.ProviderServer

	ProviderConfig map[string]any

	// Set one of Resource and DataSource to a type name.
	Resource   string
	DataSource string
	Config     map[string]any

	// State is the resource's prior state, or nil to plan its creation. As in a
	// real state, defaults belong in it; an "id" is made up if there is none.
	State map[string]any
	// Replace plans a replacement even if no change forces one, as -replace does.
	Replace bool
}

// Plan runs the case, and ends the test if the case itself is wrong.
func Plan(t testing.TB, c Case) Findings {
	t.Helper()
	findings, err := Run(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// Run is [Plan] for use outside a test, or with a context of one's own. The
// error is about the case, such as a misspelt attribute; all that the provider
// reports is a finding. Like Terraform, Run stops after a call that reports an error.
func Run(ctx context.Context, c Case) (Findings, error) {
	if err := c.validate(); err != nil {
		return nil, fmt.Errorf("plantest: %w", err)
	}
	s, server5 := session{server: c.Server6}, c.Server
	if c.Provider != nil {
		server5 = c.Provider.GRPCProvider()
		//nolint:errcheck // It only ends the goroutines that configuring started.
		defer server5.StopProvider(ctx, &tfprotov5.StopProviderRequest{})
	}
	if server5 != nil {
		var err error
		if s.server, err = tf5to6server.UpgradeServer(ctx, func() tfprotov5.ProviderServer { return server5 }); err != nil {
			return nil, fmt.Errorf("plantest: %w", err)
		}
	}
	if err := s.run(ctx, c); err != nil && !errors.Is(err, errRejected) {
		return nil, fmt.Errorf("plantest: %w", err)
	}
	return s.findings, nil
}

func (c Case) validate() error {
	switch {
	case (c.Provider == nil) == (c.Server == nil) && (c.Provider != nil || c.Server6 == nil) || c.Server6 != nil && (c.Provider != nil || c.Server != nil):
		return errors.New("set exactly one of Provider and Server, or else Server6")
	case (c.Resource == "") == (c.DataSource == ""):
		return errors.New("set exactly one of Resource and DataSource")
	case c.DataSource != "" && c.State != nil:
		return errors.New("a data source has no State")
	case c.Replace && c.State == nil:
		return errors.New("there is nothing to Replace without a State")
	}
	return nil
}
