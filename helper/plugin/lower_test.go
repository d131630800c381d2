package plugin

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/fieldtest"
)

func TestLoweringCarriesEveryField(t *testing.T) {
	fieldtest.Carried(t, func(o *ServeOpts) any { return o.lower() }, "ProviderFunc")
}
