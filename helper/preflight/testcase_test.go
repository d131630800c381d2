package preflight_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	dropin "github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// noteChecks rejects each note with the meta that it gets.
func noteChecks() preflight.Config {
	var reject validation.Check[string] = func(_ context.Context, _ string, meta any) error { return fmt.Errorf("asked %v", meta) }
	return preflight.Config{Resources: map[string]preflight.Checks{
		rig.Type: {Attributes: map[string]preflight.Attribute{"note": {NetworkValidators: []schema.NetworkValidator{reject}}}},
	}}
}

func bareProvider() *sdk.Provider { return rig.Provider(rig.Attributes{}).SDK() }

func TestWrapTestCaseChecksEveryWayOfServing(t *testing.T) {
	config, half := noteChecks(), noteChecks()
	half.Resources["test_in_other_half"] = half.Resources[rig.Type]
	config.Meta = func() any { return rig.Meta }

	bare := bareProvider()
	original := resource.TestCase{
		Providers: map[string]*sdk.Provider{"test": bare, "other": bareProvider()},
		Steps: []resource.TestStep{{
			ProviderFactories: factoryOf(bareProvider(), nil),
		}},
	}
	halves := preflight.WrapTestCase(original, "test", half)
	ours := preflight.WrapTestCase(dropin.TestCase{Providers: map[string]*schema.Provider{"test": rig.Provider(rig.Attributes{})}}, "test", half)
	servers := preflight.WrapTestCase(resource.TestCase{
		ProtoV5ProviderFactories: factoryOf(bareProvider().GRPCProvider(), nil),
		ProtoV6ProviderFactories: factoryOf(tf5to6server.UpgradeServer(t.Context(), bareProvider().GRPCProvider)),
	}, "test", config)

	for name, c := range map[string]plantest.Case{
		"Providers":          {Server: served(t, halves.ProtoV5ProviderFactories)},
		"a step's factories": {Server: served(t, halves.Steps[0].ProtoV5ProviderFactories)},
		"the drop-in":        {Server: served(t, ours.ProtoV5ProviderFactories)},
		"protocol 5":         {Server: served(t, servers.ProtoV5ProviderFactories)},
		"protocol 6":         {Server6: served(t, servers.ProtoV6ProviderFactories)},
	} {
		t.Run(name, func(t *testing.T) {
			c.Resource, c.Config = rig.Type, map[string]any{"note": "a"}
			plantest.Plan(t, c).Expect(t, plantest.Error("note", "asked client"))
		})
	}
	if bare.Meta() != rig.Meta {
		t.Errorf("the provider's meta is %v", bare.Meta())
	}
	if len(halves.Providers) != 1 || halves.Providers["other"] == nil || len(halves.Steps[0].ProviderFactories) != 0 {
		t.Errorf("still served without checks: %v, %v", halves.Providers, halves.Steps[0].ProviderFactories)
	}
	if len(original.Providers) != 2 || len(original.Steps[0].ProviderFactories) != 1 || len(half.Resources) != 2 {
		t.Error("the arguments were changed")
	}
}

func factoryOf[S any](server S, err error) map[string]func() (S, error) {
	return map[string]func() (S, error){"test": func() (S, error) { return server, err }}
}

func served[S any](t *testing.T, factories map[string]func() (S, error)) S {
	t.Helper()
	server, err := factories["test"]()
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func TestWrapTestCasePassesOnAFactorysError(t *testing.T) {
	failure := errors.New("no provider")
	c := preflight.WrapTestCase(resource.TestCase{
		ProviderFactories:        factoryOf[*sdk.Provider](nil, failure),
		ProtoV6ProviderFactories: factoryOf[tfprotov6.ProviderServer](nil, failure),
	}, "test", noteChecks())
	_, err5 := c.ProtoV5ProviderFactories["test"]()
	_, err6 := c.ProtoV6ProviderFactories["test"]()
	if !errors.Is(err5, failure) || !errors.Is(err6, failure) {
		t.Errorf("got %v and %v", err5, err6)
	}
}

func TestWrapTestCaseRefusesOtherTypes(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "not a *resource.TestCase") {
			t.Errorf("the panic is %s", got)
		}
	}()
	preflight.WrapTestCase(&resource.TestCase{}, "test", noteChecks())
}
