package schema

import (
	"sync/atomic"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// lowerer is the sdkv2.Lowerer of a Provider.
type lowerer struct {
	p             *Provider
	schemasWanted atomic.Bool
}

func (l *lowerer) Settings() sdkv2.Settings  { return declare.Settings(l.p.Preflight) }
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
	l.schemasWanted.Store(true)
	all := l.p.lowerAll()
	return all.ResourcesMap, all.DataSourcesMap
}

func (l *lowerer) LazyTypes() (resources, dataSources map[string]*sdk.Resource) {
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

// MayCheck assumes that a resource's SchemaFunc has checks, until a request has needed all the schemas.
func (l *lowerer) MayCheck() bool {
	for _, r := range l.p.ResourcesMap {
		if r == nil {
			continue
		}
		unread := r.SchemaFunc != nil && !l.schemasWanted.Load()
		if unread || r.hasChecks() {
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
