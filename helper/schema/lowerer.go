package schema

import (
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// lowerer is the sdkv2.Lowerer of a Provider.
type lowerer struct{ p *Provider }

func (l lowerer) Settings() sdkv2.Settings  { return l.p.Preflight.lower() }
func (l lowerer) SetVersion(version string) { l.p.setVersion(version) }

func (l lowerer) Meta() (any, int) {
	forwardGlobals() // every request passes through here
	return l.p.meta()
}

func (l lowerer) Configured(meta any) (int, bool) {
	if !l.p.configures() {
		return 0, false
	}
	return l.p.setMeta(meta, 0), true
}

func (l lowerer) Head() *sdk.Provider           { return l.p.lowerHead() }
func (l lowerer) CheckBlock(head *sdk.Provider) { l.p.compileBlock(head, nil) }

func (l lowerer) Type(name string, dataSource bool) *sdk.Resource {
	r := l.p.ResourcesMap[name]
	if dataSource {
		r = l.p.DataSourcesMap[name]
	}
	if r == nil {
		return nil
	}
	return site{typeName: name, dataSource: dataSource, served: true}.compileNow(r)
}

func (l lowerer) Types(lazy bool) (resources, dataSources map[string]*sdk.Resource) {
	lower := func(_ string, r *Resource) *sdk.Resource {
		if !lazy || r == nil || r.SchemaFunc != nil {
			return lowerBlock(r)
		}
		onDemand := *r
		onDemand.Schema, onDemand.SchemaFunc = nil, r.SchemaMap
		return lowerBlock(&onDemand)
	}
	return lowerTypes(l.p.ResourcesMap, lower), lowerTypes(l.p.DataSourcesMap, lower)
}

func (l lowerer) MayCheck() bool {
	for _, types := range []map[string]*Resource{l.p.ResourcesMap, l.p.DataSourcesMap} {
		for _, r := range types {
			if r != nil && declareBlock(r.SchemaMap(), r.Rules, true) != nil {
				return true
			}
		}
	}
	return l.p.Preflight.ValidateKnownElements || declareBlock(l.p.Schema, nil, true) != nil
}
