package oracle_test

import (
	"context"
	"os"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/plugin"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
)

// serveOther serves a provider with no checks, for the same API. The provider under test is told
// nothing of what this one plans.
func serveOther() {
	p := &schema.Provider{
		ResourcesMap: map[string]*schema.Resource{},
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
			return client(os.Getenv(endpointVariable)), nil
		},
	}
	for _, k := range kinds {
		r := sdkResource{k}
		p.ResourcesMap[k.otherType()] = &schema.Resource{
			Schema:        r.schema(preflight.Checks{}),
			CreateContext: r.create, ReadContext: r.read, UpdateContext: r.update, DeleteContext: r.delete,
		}
	}
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *schema.Provider { return p }})
}

const otherPrefix = "other_"

func (k kind) otherType() string { return otherPrefix + k.name }

// linkToForeign points a reference of b at an object that the other provider creates in this step.
func (e *editor) linkToForeign(b *block) bool {
	byName := slices.DeleteFunc(slices.Clone(kindNamed(b.kind).references), func(r reference) bool { return r.byID || r.within != "" })
	if len(byName) == 0 {
		return false
	}
	r := pick(e.Rand, byName)
	name := e.unique(r.target)
	e.config.foreign = append(e.config.foreign, pair{kindNamed(r.target).otherType(), name})
	b.links[r.attribute] = link{style: pick(e.Rand, []linkStyle{foreignExpression, foreignDependsOn}), text: name}
	return true
}
