package schema

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/declare"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// mistakes reports the checks and rules that do not fit their schema, and adds
// the kinds of object that they mention to kinds.
func (r *Resource) mistakes(kinds *check.Kinds) error {
	m := r.SchemaMap()
	tree := r.declare(m)
	if tree == nil {
		return nil
	}
	kinds.Add(tree)
	return check.Mistakes(sdkv2.ShapeOf(lowerMap(m)), tree)
}

func (p *Provider) mistakes() error {
	kinds := &check.Kinds{}
	errs := []error{settings.Verify(declare.Settings(p.Preflight).Values)}
	for place, r := range p.places {
		kinds.Place = place
		err := r.mistakes(kinds)
		if rules := declareBlock(nil, nil, r.Rules, true); rules != nil && describe.KeyAt(place).Class == settings.DataSource {
			err = errors.Join(err, check.NoChanges(rules))
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", place, err))
		}
	}
	return errors.Join(append(errs, kinds.Err())...)
}

// places yields the provider block, each resource and each data source, with a name for messages.
func (p *Provider) places(yield func(string, *Resource) bool) {
	if !yield(check.ProviderPlace, &Resource{Schema: p.Schema}) {
		return
	}
	for class, types := range []map[string]*Resource{settings.Resource: p.ResourcesMap, settings.DataSource: p.DataSourcesMap} {
		for _, name := range slices.Sorted(maps.Keys(types)) {
			if types[name] != nil && !yield(describe.Place(name, settings.Class(class)), types[name]) {
				return
			}
		}
	}
}
