package validation_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plantest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

// An error from Find means that the API gave no answer, so the plan does not fail.
func ExampleKind_noAnswer() {
	findRoles := func(context.Context, any, []string) ([]string, error) {
		return nil, errors.New("503 Service Unavailable")
	}
	roles := &validation.Kind[string]{Name: "role", Find: findRoles}
	table := &schema.Resource{Schema: map[string]*schema.Schema{"owner": {
		Type:              schema.TypeString,
		Required:          true,
		NetworkValidators: []schema.NetworkValidator{roles.Exists()},
	}}}
	fmt.Println(plantest.Run(context.Background(), plantest.Case{
		Provider: &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_table": table}},
		Resource: "acme_table",
		Config:   map[string]any{"owner": "admin"},
	}))
	// Output: [warning at owner: Value was not checked] <nil>
}
