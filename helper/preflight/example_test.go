package preflight_test

import (
	"context"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

func ExampleWrap6() {
	server := shapesServer(nil) // a Framework provider, or a mux

	images := &validation.Kind[string]{
		Name: "image",
		List: func(context.Context, any) ([]string, error) { return []string{"debian-13"}, nil },
	}
	checks := preflight.Config{Resources: map[string]preflight.Checks{
		"test_shapes": {Attributes: map[string]preflight.Attribute{
			"list.name": {NetworkValidators: []schema.NetworkValidator{images.Exists()}},
		}},
	}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Server6:  preflight.Wrap6(server, checks),
		Resource: "test_shapes",
		Config:   map[string]any{"list": []any{map[string]any{"name": "debian-31"}}},
	}))
	// Output: [error at list[0]: image "debian-31" does not exist] <nil>
}

func ExampleVerify6() {
	checks := preflight.Config{Resources: map[string]preflight.Checks{
		"test_shapes": {Attributes: map[string]preflight.Attribute{"list.namee": {Provides: "image"}}},
	}}
	fmt.Println(preflight.Verify6(shapesServer(nil), checks))
	// Output: resource test_shapes: the path "list.namee": there is no attribute "namee"; did you mean "name"?
}
