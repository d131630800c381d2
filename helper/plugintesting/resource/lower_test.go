package resource

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/fieldtest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/harness"
)

func TestLoweringCarriesEveryField(t *testing.T) {
	// The harness replaces these; tests with the CLI show that they work.
	replaced := []string{"Providers", "ProviderFactories", "ProtoV5ProviderFactories", "ProtoV6ProviderFactories", "Steps"}
	fieldtest.Carried(t, func(c *TestCase) any { return c.lower(harness.New(t, 0, nil), nil) }, replaced...)
	fieldtest.Carried(t, func(s *TestStep) any { return s.lower(harness.New(t, 1, nil), 0) }, replaced...)
}
