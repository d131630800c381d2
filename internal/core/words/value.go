package words

import (
	"fmt"
	"strings"
)

// Value is a scalar from a configuration or a state. It knows whether it is a secret, and then
// prints only as the attribute that holds it.
type Value struct{ text, secretOf string }

// Public returns a value that is no secret.
func Public(text string) Value { return Value{text: text} }

// Secret returns the value of a sensitive attribute.
func Secret(text, attribute string) Value { return Value{text, attribute} }

// Reveal returns the value's text, to compare it or to send it to the API.
func (v Value) Reveal() string { return v.text }

// IsSecret reports whether the value must not be shown.
func (v Value) IsSecret() bool { return v.secretOf != "" }

// SecretOf returns the attribute that holds a secret, or "".
func (v Value) SecretOf() string { return v.secretOf }

// AsSecretAs returns v, marked as a secret if other is a secret.
func (v Value) AsSecretAs(other Value) Value {
	if !v.IsSecret() {
		v.secretOf = other.secretOf
	}
	return v
}

// String returns the text of a public value, and a placeholder for a secret.
func (v Value) String() string {
	if v.IsSecret() {
		return Placeholder(v.secretOf)
	}
	return v.text
}

func (v Value) format(verb string) Text {
	return Text{}.with(part{fmt.Sprintf(verb, v.String()), !v.IsSecret()})
}

// Placeholder is what a message shows for a secret.
func Placeholder(attribute string) string {
	if strings.HasPrefix(attribute, because) {
		return "(hidden " + attribute + ")"
	}
	return "(sensitive value of " + attribute + ")"
}

// because begins no address, since those have no spaces.
const because = "because "

// Because stands for the attribute of a value that is hidden since nothing shows that it is no secret.
func Because(reason string) string { return because + reason }
