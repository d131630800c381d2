package value

import (
	"fmt"
	"iter"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Secrets returns the secret scalars and map keys in v, or nil.
func (v *Value) Secrets() secret.Set {
	var found secret.Set
	add := func(text string, at *Value) {
		if found == nil {
			found = secret.Set{}
		}
		if text != "" {
			found[text] = at.Shape.Address
		}
	}
	for part := range v.All() {
		if !part.Shape.Secret || part.State == Unset {
			continue
		}
		if p := part.Parent; p != nil && p.Shape.Type == Map && p.Shape.Secret {
			add(part.Key, part)
		}
		if part.State == Known && part.Shape.Type.Scalar() {
			add(part.Text(), part)
			add(part.StateKey(), part)
			add(fmt.Sprint(part.Raw), part) // a large number prints with an exponent
		}
	}
	return found
}

// Texts yields the known scalars in v, as text.
func (v *Value) Texts() iter.Seq[string] {
	return func(yield func(string) bool) {
		for part := range v.All() {
			if part.State == Known && part.Shape.Type.Scalar() && !yield(part.Text()) {
				return
			}
		}
	}
}

// Word returns text for use in a message, marked as secret if v is. text is the scalar v in any
// spelling.
func (v *Value) Word(text string) words.Value {
	if v != nil && v.Shape.Secret && text != "" {
		return words.Secret(text, v.Shape.Address)
	}
	return words.Public(text)
}

// HoldsSecret reports whether the source text of v could show a secret.
func (v *Value) HoldsSecret() bool {
	for part := range v.All() {
		if part.Shape.Secret && part.State != Unset {
			return true
		}
	}
	return false
}
