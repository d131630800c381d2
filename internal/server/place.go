package server

import (
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// ProviderPlace is the Place of the provider block.
const ProviderPlace = check.ProviderPlace

// Place returns the name of a type in Front.Trees and in messages, such as "data source acme_image".
func Place(name string, class settings.Class) string {
	if class == settings.Provider {
		return ProviderPlace
	}
	return class.String() + " " + name
}

// typeAt is the reverse of Place.
func typeAt(place string) typeKey {
	for _, class := range settings.TypeClasses {
		if name, ok := strings.CutPrefix(place, class.String()+" "); ok {
			return typeKey{name, class}
		}
	}
	return providerKey
}

var providerKey = typeKey{settings.ProviderType, settings.Provider}
