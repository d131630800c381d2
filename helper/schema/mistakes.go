package schema

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/sdkv2"
)

// mistakes reports the checks and rules that do not fit their schema, and adds
// the kinds of object that they mention to kinds.
func mistakes(m map[string]*Schema, rules []Rule, kinds *check.Kinds) error {
	tree := declareBlock(m, rules, true)
	if tree == nil {
		return nil
	}
	kinds.Add(tree)
	return check.Mistakes(sdkv2.ShapeOf(lowerMap(m)), tree)
}

func (p *Provider) mistakes() error {
	kinds := &check.Kinds{}
	errs := []error{settings.Verify(p.Preflight.values()), mistakes(p.Schema, nil, kinds)}
	add := func(what string, types map[string]*Resource) {
		for _, name := range slices.Sorted(maps.Keys(types)) {
			kinds.Place = what + " " + name
			if err := mistakes(types[name].SchemaMap(), types[name].Rules, kinds); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", kinds.Place, err))
			}
		}
	}
	add("resource", p.ResourcesMap)
	add("data source", p.DataSourcesMap)
	return errors.Join(append(errs, kinds.Err())...)
}
