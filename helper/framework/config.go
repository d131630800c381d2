package framework

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/preflight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
)

// Config returns the checks in p's schemas: those of its block, resources, data sources, ephemeral
// resources and actions. Give it to [preflight.Wrap5] or [preflight.Wrap6], with a server of p
// or a mux that has one.
//
// The result's fields are empty. Set them as in any Config; checks by path add to those in the
// schemas. A type's schema is read when a request first needs its checks.
func Config(p provider.Provider) preflight.Config { return Extend(preflight.Config{}, p) }

// Extend is [Config] with the fields of c, such as a draft of preflight-suggest. A Config has the schemas
// of only one Framework provider; in a mux of several, wrap each of the others too.
func Extend(c preflight.Config, p provider.Provider) preflight.Config {
	all := collector{}
	for class, list := range listers {
		all[class] = sync.OnceValue(func() collectedTypes {
			types := collectedTypes{}
			for name, read := range list(context.Background(), p) {
				types[name] = sync.OnceValue(func() *collectedType { return collect(class, read) })
			}
			return types
		})
	}
	declare.SetSchemas[preflight.Checks, preflight.Attribute](&c, all)
	return c
}

// WithChecks is a resource that has rules or derived attributes. A data source, an ephemeral
// resource, an action and the provider may have the method too.
type WithChecks interface {
	// PreflightChecks is called once, on a value that is never configured: checks get their client
	// as the meta. Attributes in the result suit a schema that is generated, or a part of a
	// value that has no Validators.
	PreflightChecks(context.Context) preflight.Checks
}

type (
	collectedType  = declare.Type[preflight.Checks, preflight.Attribute]
	collectedTypes = map[string]func() *collectedType
)

// collector is the declare.Schemas of a Framework provider.
type collector map[settings.Class]func() collectedTypes

func (c collector) Types(class settings.Class) collectedTypes { return c[class]() }

// collect keeps no schema, but for that of a resource whose model a rule has read.
func collect(class settings.Class, read typeReader) *collectedType {
	ctx := context.Background()
	config, withChecks := read(ctx)
	t := &collectedType{}
	for _, s := range sitesOf(config) {
		for _, v := range s.validators {
			if v, ok := v.(ours); ok {
				t.Validators = append(t.Validators, declare.Validator[preflight.Attribute]{
					Path: s.path, OnElements: s.onElements, Attribute: preflight.Attribute(v.validator()),
				})
			}
		}
	}
	if withChecks != nil {
		// A panic must not reach the checks of other types, which look at every type.
		t.Panicked = panics.Catch(ctx, func() []outcome.Finding { t.Checks = withChecks.PreflightChecks(ctx); return nil }) != nil
	}
	readAgain := func() tfsdk.Config {
		config, _ := read(ctx)
		return config
	}
	t.Schema = func() *tfprotov6.SchemaBlock {
		s := readAgain().Schema
		return protocolBlock(ctx, s.GetAttributes(), s.GetBlocks())
	}
	t.Nested = func() []string { return nestedPaths(sitesOf(readAgain())) }
	if class == settings.Resource {
		t.ReadModel = modelReader(sync.OnceValue(readAgain))
		t.Defaults = func() map[string]any { return defaultsOf(ctx, readAgain()) }
	}
	return t
}
