package oracle_test

import (
	"context"
	"errors"
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/clitest"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

const (
	endpointVariable = "WALK_ENDPOINT"

	// wronglyRejected is a note that the API accepts and a check rejects. It lets
	// the oracle's own tests cause a violation. The walk never writes it.
	wronglyRejected = "wrongly rejected"
)

func TestMain(m *testing.M) {
	clitest.Main(m, clitest.Providers{"walk": func() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: provider}) }})
}

func TestProviderIsValid(t *testing.T) {
	if err := provider().InternalValidate(); err != nil {
		t.Fatal(err)
	}
}

func provider() *schema.Provider {
	p := &schema.Provider{
		ResourcesMap: map[string]*schema.Resource{},
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
			return client(os.Getenv(endpointVariable)), nil
		},
	}
	finders := map[string]finder{}
	for _, k := range kinds {
		finders[k.name] = newFinder(k)
		for _, resourceType := range k.types {
			p.ResourcesMap[resourceType] = &schema.Resource{
				Schema:        k.schema(finders),
				CreateContext: k.create, ReadContext: k.read, UpdateContext: k.update, DeleteContext: k.delete,
				Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
			}
		}
	}
	return p
}

// schema has the checks that the documentation recommends.
func (k kind) schema(finders map[string]finder) map[string]*schema.Schema {
	name := &schema.Schema{Type: schema.TypeString, Required: true, Provides: k.name}
	check := validation.Available(k.name, finders[k.name].global)
	if parent := k.parent(); parent.parent {
		name.ProvidesIn = []string{parent.attribute}
		check = validation.AvailableIn(k.name, finders[k.name].scoped, validation.Parent{Kind: parent.target, Attribute: parent.attribute})
	}
	name.NetworkValidators = []schema.NetworkValidator{check}

	attributes := map[string]*schema.Schema{
		"name":       name,
		"note":       {Type: schema.TypeString, Optional: true, NetworkValidateFunc: checkNote},
		"generation": {Type: schema.TypeString, Optional: true, ForceNew: true},
	}
	for _, r := range k.references {
		check := validation.Exists(r.target, finders[r.target].global)
		if r.within != "" {
			parent := validation.Parent{Kind: kindNamed(r.target).parent().target, Attribute: r.within}
			check = validation.ExistsIn(r.target, finders[r.target].scoped, parent)
		}
		attributes[r.attribute] = &schema.Schema{
			Type: schema.TypeString, Required: true, ForceNew: r.forceNew, NetworkValidators: []schema.NetworkValidator{check},
		}
	}
	return attributes
}

func checkNote(_ string, v, _ any) ([]string, []error) {
	if v == wronglyRejected {
		return nil, []error{errors.New(wronglyRejected)}
	}
	return nil, nil
}

// A finder accepts names and ids. All checks of a kind share one, and so its answers.
type finder struct {
	global validation.Finder
	scoped validation.ScopedFinder
}

func newFinder(k kind) finder {
	scoped := func(ctx context.Context, meta any, parents, keys []string) ([]string, error) {
		resp, err := meta.(client).do(ctx, request{write{Op: "find", Kind: k.name}, parents[0], keys})
		return resp.Found, err
	}
	return finder{scoped: scoped, global: func(ctx context.Context, meta any, keys []string) ([]string, error) {
		return scoped(ctx, meta, []string{""}, keys)
	}}
}
