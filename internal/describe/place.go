package describe

import (
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// Key names a type, or the provider block.
type Key struct {
	Name  string
	Class settings.Class
}

// ProviderKey is the Key of the provider block.
var ProviderKey = Key{settings.ProviderType, settings.Provider}

// Place returns the name of a type in messages, such as "data source acme_image".
func Place(name string, class settings.Class) string {
	if class == settings.Provider {
		return check.ProviderPlace
	}
	return class.String() + " " + name
}

// KeyAt is the reverse of Place.
func KeyAt(place string) Key {
	for _, class := range settings.TypeClasses {
		if name, ok := strings.CutPrefix(place, class.String()+" "); ok {
			return Key{name, class}
		}
	}
	return ProviderKey
}
