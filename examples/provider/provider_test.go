package provider_test

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/provider"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
)

func TestInternalValidate(t *testing.T) {
	if err := provider.New().InternalValidate(); err != nil {
		t.Error(err)
	}
}

// This is how to test a check without a CLI.
func TestInstanceChecks(t *testing.T) {
	plantest.Plan(t, plantest.Case{
		Provider:       provider.New(),
		ProviderConfig: map[string]any{"endpoint": startAPI(t).URL},
		Resource:       "example_instance",
		Config: map[string]any{
			"name":    "web",
			"image":   "debian-11",
			"subnets": []any{plantest.Unknown, "subnet-ap"},
		},
	}).Expect(t,
		plantest.Warning("image", "is deprecated"),
		plantest.Error("subnets[1]", "does not exist"),
	)
}
