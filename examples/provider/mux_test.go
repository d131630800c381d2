package provider

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

func TestChecksOfTheMux(t *testing.T) {
	if err := preflight.Verify5(mux(), config()); err != nil {
		t.Error(err)
	}
}
