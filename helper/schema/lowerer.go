package schema

import (
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// lowerer is the sdkv2.Lowerer of a Provider.
type lowerer struct {
	p                     *Provider
	sawSchemas, sawChecks atomic.Bool
}

func (l *lowerer) Settings() sdkv2.Settings  { return l.p.Preflight.lower() }
func (l *lowerer) SetVersion(version string) { l.p.setVersion(version) }

func (l *lowerer) Meta() (any, int) {
	forwardGlobals() // every request passes through here
	return l.p.meta()
}

func (l *lowerer) Configured(meta any) (int, bool) {
	if !l.p.configures() {
		return 0, false
	}
	return l.p.setMeta(meta, 0), true
}

func (l *lowerer) Head() *sdk.Provider           { return l.p.lowerHead() }
func (l *lowerer) CheckBlock(head *sdk.Provider) { l.p.compileBlock(head, nil) }

func (l *lowerer) Type(name string, dataSource bool) *sdk.Resource {
	r := l.p.ResourcesMap[name]
	if dataSource {
		r = l.p.DataSourcesMap[name]
	}
	if r == nil {
		return nil
	}
	return site{typeName: name, dataSource: dataSource, served: true}.compileNow(r)
}

func (l *lowerer) Types() (resources, dataSources map[string]*sdk.Resource) {
	lower := func(_ string, r *Resource) *sdk.Resource {
		if r == nil {
			return nil
		}
		lowered := withoutSchema(r)
		lowered.SchemaFunc = lowerFunc(r.SchemaMap)
		return lowered
	}
	return lowerTypes(l.p.ResourcesMap, lower), lowerTypes(l.p.DataSourcesMap, lower)
}

func (l *lowerer) TypesToValidate() (resources, dataSources map[string]*sdk.Resource) {
	x := &scratch{}
	lower := func(_ string, r *Resource) *sdk.Resource {
		if r == nil || r.Schema != nil && r.SchemaFunc != nil { // a mistake, which the SDK must see
			return lowerBlock(r)
		}
		return x.onDemand(r, nil)
	}
	return lowerTypes(l.p.ResourcesMap, lower), lowerTypes(l.p.DataSourcesMap, lower)
}

func (l *lowerer) TypesToDescribe() (resources, dataSources map[string]*sdk.Resource, complete func(*tfprotov5.GetProviderSchemaResponse)) {
	schemaBuilder, resourceBuilder := descriptionBuilders()
	x := &scratch{templates: plainTemplates{}, hasBuilder: schemaBuilder}
	lower := func(types map[string]*Resource) (map[string]*sdk.Resource, map[string]*plainBlock) {
		plain := map[string]*plainBlock{}
		return lowerTypes(types, func(name string, r *Resource) *sdk.Resource {
			if r == nil {
				return nil
			}
			if !resourceBuilder { // that must see every attribute
				plain[name] = &plainBlock{}
			}
			return x.onDemand(r, plain[name])
		}), plain
	}
	resources, ofResources := lower(l.p.ResourcesMap)
	dataSources, ofDataSources := lower(l.p.DataSourcesMap)
	return resources, dataSources, func(resp *tfprotov5.GetProviderSchemaResponse) {
		for name, plain := range ofResources {
			plain.addTo(resp.ResourceSchemas[name].Block)
		}
		for name, plain := range ofDataSources {
			plain.addTo(resp.DataSourceSchemas[name].Block)
		}
		l.sawChecks.Store(x.sawChecks)
		l.sawSchemas.Store(true)
	}
}

// MayCheck calls no SchemaFunc. It assumes that one has checks until the SDK has asked
// for the schemas.
func (l *lowerer) MayCheck() bool {
	for _, r := range l.p.ResourcesMap {
		if r != nil && (r.hasOwnChecks() || l.sawChecks.Load() || !l.sawSchemas.Load() && (r.SchemaFunc != nil || hasChecks(r.Schema))) {
			return true
		}
	}
	return false
}

func (l *lowerer) Trees(yield func(string, *check.Check) bool) {
	for place, r := range l.p.places {
		if tree := r.declare(r.SchemaMap()); tree != nil && !yield(place, tree) {
			return
		}
	}
}

func init() {
	sdkv2.LowerRule = func(rule any) *check.Check { return rule.(Rule).declare() }
	sdkv2.LowerDerived = func(derived any) []*check.Check { return declareDerived(derived.(map[string]Derived)) }
	sdkv2.ChangeOf = func(in any) *check.Change { return in.(RuleInput).change }
	sdkv2.LowerSettings = func(s any) sdkv2.Settings { return s.(Settings).lower() }
}
