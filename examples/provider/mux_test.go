package provider

import (
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
)

func TestChecksByPath(t *testing.T) {
	if err := preflight.Verify5(mux(), byPath); err != nil {
		t.Error(err)
	}
}
