package validation_test

import (
	"context"
	"fmt"
	"log"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// Two checks need the same record, and share one request for it.
func ExampleLookup() {
	type image struct{ public, retired bool }
	images := validation.Lookup[string, image]{
		Fetch: func(_ context.Context, _ any, names []string) (map[string]image, error) {
			fmt.Println("fetching", names)
			return map[string]image{"debian-10": {public: true, retired: true}}, nil
		},
	}
	isPrivate := validation.Check[string](func(ctx context.Context, name string, meta any) error {
		found, _, err := images.Get(ctx, meta, name)
		if found.public {
			return fmt.Errorf("%s is public", name)
		}
		return err
	})
	isCurrent := validation.Check[string](func(ctx context.Context, name string, meta any) error {
		found, _, err := images.Get(ctx, meta, name)
		if found.retired {
			return fmt.Errorf("%s is retired", name)
		}
		return err
	})
	server := &schema.Resource{Schema: map[string]*schema.Schema{"image": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{isPrivate, isCurrent},
	}}}
	findings, err := plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_server": server}},
		Resource: "acme_server",
		Config:   map[string]any{"image": "debian-10"},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range findings {
		fmt.Println(finding)
	}
	// Output:
	// fetching [debian-10]
	// error at image: debian-10 is public
	// error at image: debian-10 is retired
}
