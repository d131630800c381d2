package schema

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/generate"
)

// mistakes reports the checks and rules that do not fit their schema, and adds
// the kinds of object that they mention to kinds.
func mistakes(m map[string]*Schema, rules []Rule, kinds *check.Kinds) error {
	tree := declareBlock(m, rules, true)
	if tree == nil {
		return nil
	}
	kinds.Add(tree)
	return generate.Compile(lowerMap(m), tree).Err
}

func (p *Provider) mistakes() error {
	kinds := &check.Kinds{}
	errs := []error{p.Preflight.verify(), mistakes(p.Schema, nil, kinds)}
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
