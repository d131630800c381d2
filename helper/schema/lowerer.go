package schema

import (
	"sync/atomic"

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

func (l *lowerer) Types(lazy bool) (resources, dataSources map[string]*sdk.Resource) {
	lower := func(_ string, r *Resource) *sdk.Resource {
		if !lazy || r == nil {
			return lowerBlock(r)
		}
		onDemand := *r
		onDemand.Schema, onDemand.SchemaFunc = nil, func() map[string]*Schema {
			m := r.SchemaMap()
			if l.sawSchemas.Store(true); !l.sawChecks.Load() && hasChecks(m) {
				l.sawChecks.Store(true)
			}
			return m
		}
		return lowerBlock(&onDemand)
	}
	return lowerTypes(l.p.ResourcesMap, lower), lowerTypes(l.p.DataSourcesMap, lower)
}

// MayCheck calls no SchemaFunc. It assumes that one has checks until the SDK has asked
// for the schemas.
func (l *lowerer) MayCheck() bool {
	for _, r := range l.p.ResourcesMap {
		if r != nil && (r.Rules != nil || l.sawChecks.Load() || !l.sawSchemas.Load() && (r.SchemaFunc != nil || hasChecks(r.Schema))) {
			return true
		}
	}
	return false
}

func (l *lowerer) Trees(yield func(string, *check.Check) bool) {
	for place, r := range l.p.places {
		if tree := declareBlock(r.SchemaMap(), r.Rules, true); tree != nil && !yield(place, tree) {
			return
		}
	}
}

func init() {
	sdkv2.LowerRule = func(rule any) *check.Check { return rule.(Rule).declare() }
	sdkv2.LowerSettings = func(s any) sdkv2.Settings { return s.(Settings).lower() }
}
