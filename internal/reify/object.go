package reify

import (
	"github.com/hashicorp/go-cty/cty"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// Config reifies the named attributes of a raw configuration.
func Config(s *value.Shape, names []string, config cty.Value) *value.Value {
	return fromConfig.object(s, names, config)
}

// State reifies the named attributes of a state. They are unset if it is null.
func State(s *value.Shape, names []string, state cty.Value) *value.Value {
	return fromState.object(s, names, state)
}

func (src source) object(s *value.Shape, names []string, object cty.Value) *value.Value {
	root := newRoot(s)
	for _, name := range names {
		var raw any
		if isObject(object) {
			raw = attribute(object, name)
		}
		src.setField(root, name, raw)
	}
	return root
}

// Data reifies the named attributes of a data source or provider block.
func Data(s *value.Shape, names []string, d *sdk.ResourceData) *value.Value {
	if config := d.GetRawConfig(); isObject(config) {
		return Config(s, names, config)
	}
	root := newRoot(s)
	for _, name := range names {
		raw, set := d.GetOkExists(name) //nolint:staticcheck // nothing else tells false from unset here
		if !set || !s.Field(name).Kind.Scalar() && isZero(raw) {
			raw = nil
		}
		fromGet.setField(root, name, raw)
	}
	return root
}

// ID returns the ID in a state, or "".
func ID(state cty.Value) string {
	if !isObject(state) {
		return ""
	}
	id, _ := attribute(state, "id").(string)
	return id
}

// Secrets returns the secrets in a raw configuration, defaults included.
func Secrets(s *value.Shape, config cty.Value) secret.Set {
	var names []string
	for _, field := range s.Fields {
		if field.Secret || field.Elem != nil {
			names = append(names, field.Name)
		}
	}
	return Config(s, names, config).Secrets()
}
