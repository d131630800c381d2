package acceptance_test

import (
	"fmt"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugintesting/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// The harness serves all aliases from one server, which is configured once for each.
func TestSecondAliasKeepsWhatTheFirstHasPlanned(t *testing.T) {
	l := newLab(t, "reattach")
	l.api.inject(lags, "role")
	resource.UnitTest(t, resource.TestCase{
		ProviderFactories: map[string]func() (*schema.Provider, error){
			"lab": func() (*schema.Provider, error) { return provider(), nil }, //nolint:unparam // the signature of a factory
		},
		Steps: []resource.TestStep{{
			Config: l.sections("aliases") + fmt.Sprintf("locals { endpoint = %q }\n", l.api.url),
		}},
	})
}
