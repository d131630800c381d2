package schema_test

import (
	"fmt"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// A check is added to a schema that a library built with the SDK's types.
func ExampleFromSDK() {
	fromLibrary := &sdk.Schema{Type: sdk.TypeString, Required: true}

	image := schema.FromSDK[schema.Schema](fromLibrary)
	image.NetworkValidateFunc = imageExists

	printPlan(cloudProvider(map[string]*schema.Schema{"image": image}), map[string]any{"image": "debian-31"})
	// Output: error at image: no image "debian-31" in this region
}

// The provider stays on the SDK's types, and one resource has moved.
func ExampleWrap() {
	moved := cloudInstance(map[string]*schema.Schema{
		"image": {Type: schema.TypeString, Required: true, NetworkValidateFunc: imageExists},
	})
	p := &sdk.Provider{
		ConfigureContextFunc: configureCloud,
		ResourcesMap:         map[string]*sdk.Resource{"cloud_instance": moved.SDK()},
	}
	printCase(plantest.Case{
		Server:   schema.Wrap(p, schema.Settings{Mode: "warn"}),
		Resource: "cloud_instance",
		Config:   map[string]any{"image": "debian-31"},
	})
	// Output: warning at image: no image "debian-31" in this region
}

func ExampleConfigBlock() {
	r := &schema.Resource{Schema: map[string]*schema.Schema{"size": {Type: schema.TypeInt, Required: true}}}
	fmt.Println(r.CoreConfigSchema().ImpliedType().AttributeType("size").FriendlyName())
	// Output: number
}
