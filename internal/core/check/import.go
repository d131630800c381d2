package check

import (
	"fmt"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Import says how the names of a kind are looked up through a resource's importer.
type Import struct {
	Type string
	// ID calls the author's code. It returns "" for a name that cannot be looked up.
	ID func(parents []string, name string) string
	// FromMux means that another server of a mux has the type.
	FromMux bool
}

// NoSuchImport returns the error for a Kind.Import that names a type which the provider lacks. hint may
// be empty.
func NoSuchImport(typeName, hint string) error {
	return words.Errorf("Kind.Import names the resource %s, which the provider does not have%s", typeName, hint)
}

// NoImporter returns the error for a Kind.Import that names a type without an importer.
func NoImporter(typeName string) error {
	return words.Errorf("Kind.Import names the resource %s, which has no importer", typeName)
}

// ErrImportInBlock is the error for a Kind.Import in a check of the provider block.
var ErrImportInBlock = words.Errorf("Kind.Import needs a configured provider, so it cannot check the provider block")

// Imports finds the kinds whose Import cannot work.
type Imports struct {
	// Verify says what is wrong with importing a type. It is called once for each.
	Verify func(Import) error

	seen map[importKey]bool
}

type importKey struct {
	typeName string
	fromMux  bool
}

// Mistakes returns the import errors in a tree, except those that it has returned before. place names
// the tree's owner in messages.
func (im *Imports) Mistakes(place string, tree *Check) (errs []error) {
	if im.seen == nil {
		im.seen = map[importKey]bool{}
	}
	for c := range tree.All() {
		if c.Names == nil || c.Names.Import == nil {
			continue
		}
		var err error
		key := importKey{c.Names.Import.Type, c.Names.Import.FromMux}
		if place == ProviderPlace {
			err = ErrImportInBlock
		} else if !im.seen[key] {
			im.seen[key] = true
			err = im.Verify(*c.Names.Import)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: kind %q: %w", place, c.Name, err))
		}
	}
	return errs
}

// ProviderPlace is the place of the provider block's checks.
const ProviderPlace = "the provider block"
