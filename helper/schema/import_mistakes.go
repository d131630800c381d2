package schema

import (
	"fmt"
	"maps"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
)

// importMistakes reports the kinds whose Import names a type that cannot be imported.
func (p *Provider) importMistakes() (errs []error) {
	imports := check.Imports{Verify: p.verifyImport}
	for place, tree := range (&lowerer{p: p}).Trees {
		if tree != nil {
			errs = append(errs, imports.Mistakes(place, tree)...)
		}
	}
	return errs
}

func (p *Provider) verifyImport(i check.Import) error {
	r := p.ResourcesMap[i.Type]
	switch {
	case r == nil && i.FromMux:
		return nil
	case r == nil:
		hint := near.Hint(near.Nearest(i.Type, maps.Keys(p.ResourcesMap)))
		return fmt.Errorf("%w (if the other half of a mux has it, set ImportFromMux)", check.NoSuchImport(i.Type, hint))
	case r.Importer == nil:
		return check.NoImporter(i.Type)
	}
	return nil
}
