package eval

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/panics"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

var (
	errNotServed = words.Errorf("Kind.Import works only behind one of Preflight's servers")
	noImportID   = reason{outcome.NoImportID, "it has no import id"}.findings()
)

// Import reports whether the provider that runs the check in ctx can import and read an object.
func Import(ctx context.Context, meta any, typeName, id string) (found bool, err error) {
	find := callerOf(ctx, meta).session.Import
	if find == nil {
		return false, errNotServed
	}
	return find(ctx, typeName, id)
}

// unimportable returns findings if a kind's importer cannot be asked about the name.
func (sc scope) unimportable(ctx context.Context, n *check.Names, parents []string, name string) []outcome.Finding {
	switch {
	case n.Import == nil:
		return nil
	case sc.subject.Type == settings.ProviderType:
		return outcome.Of(outcome.Mistake(check.ErrImportInBlock))
	}
	return panics.Isolate(context.WithoutCancel(ctx), func() []outcome.Finding {
		if n.Import.ID(parents, name) == "" {
			return noImportID
		}
		return nil
	})()
}
