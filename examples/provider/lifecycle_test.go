package provider_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/api"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/examples/provider"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugintesting/resource"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
)

func TestLifecycle(t *testing.T) {
	t.Parallel()
	clitest.Setup(t)
	server := startAPI(t)
	config := func(name string) string {
		return fmt.Sprintf("provider \"example\" {\n  endpoint = %q\n}\n", server.URL) + testdata(t, "lifecycle/"+name)
	}
	imported := func(address string) resource.TestStep {
		return resource.TestStep{ResourceName: address, ImportState: true, ImportStateVerify: true}
	}
	resource.Test(t, resource.TestCase{
		IsUnitTest: true,
		ProviderFactories: map[string]func() (*schema.Provider, error){
			"example": func() (*schema.Provider, error) { return provider.New(), nil }, //nolint:unparam // The harness sets the signature.
		},
		Steps: []resource.TestStep{
			{
				Config:      config("wrong.tf"),
				ExpectError: regexp.MustCompile(`Error: image "debian-31" does not exist`),
			},
			{
				Config:        config("create.tf"),
				ExpectWarning: regexp.MustCompile(`"debian-11" is deprecated`),
				Check: resource.ComposeAggregateTestCheckFunc(
					resource.TestCheckResourceAttr("example_instance.web", "type", "gpu"),
					resource.TestCheckResourceAttr("example_grant.app", "id", "shop/orders/app"),
				),
			},
			imported("example_instance.web"),
			imported("example_grant.app"),
			{
				Config: config("update.tf"),
				Check:  resource.TestCheckResourceAttr("example_instance.web", "subnets.1", "subnet-data"),
			},
		},
		CheckDestroy: func(*terraform.State) error {
			if _, err := api.NewClient(server.URL).Get(t.Context(), api.Instances, "web"); !api.IsNotFound(err) {
				return fmt.Errorf("the instance outlived destroy: %w", err)
			}
			return nil
		},
	})
}
