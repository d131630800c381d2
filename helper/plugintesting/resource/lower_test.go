package resource

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/acctest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fieldtest"
)

func TestLoweringCarriesEveryField(t *testing.T) {
	// The harness replaces these; tests with the CLI show that they work.
	replaced := []string{"Providers", "ProviderFactories", "ProtoV5ProviderFactories", "ProtoV6ProviderFactories", "Steps"}
	fieldtest.Carried(t, func(c *TestCase) any { return c.lower(acctest.New(t, 0, nil), nil) }, replaced...)
	fieldtest.Carried(t, func(s *TestStep) any { return s.lower(acctest.New(t, 1, nil), 0) }, replaced...)
}
