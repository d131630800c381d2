package value

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Secrets maps the text of secret values to the attributes that hold them.
type Secrets map[string]string

// With returns the secrets of both, and changes neither.
func (s Secrets) With(other Secrets) Secrets {
	if len(s) == 0 {
		return other
	}
	both := maps.Clone(s)
	maps.Copy(both, other)
	return both
}

// Secrets returns the secret scalars and map keys in v, or nil.
func (v *Value) Secrets() Secrets {
	var found Secrets
	add := func(text string, at *Value) {
		if found == nil {
			found = Secrets{}
		}
		if text != "" {
			found[text] = at.Shape.Address
		}
	}
	for part := range v.All() {
		if !part.Shape.Secret || part.State == Unset {
			continue
		}
		if p := part.Parent; p != nil && p.Shape.Kind == Map && p.Shape.Secret {
			add(part.Key, part)
		}
		if part.State == Known && part.Shape.Kind.Scalar() {
			add(part.Text(), part)
			add(part.StateKey(), part)
			add(fmt.Sprint(part.Raw), part) // a large number prints with an exponent
		}
	}
	return found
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

// ShortSecret is the length below which a secret is likely to occur inside
// other words by chance.
const ShortSecret = 4

// Spellings returns the forms in which a message is likely to quote a secret,
// longest first. Letter case is left as it is.
func Spellings(secret string) []string {
	unquote := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	asJSON, _ := json.Marshal(secret) // a string always encodes
	forms := []string{
		secret, strings.TrimSpace(secret),
		unquote(strconv.Quote(secret)), unquote(strconv.QuoteToASCII(secret)), unquote(string(asJSON)),
		url.QueryEscape(secret), url.PathEscape(secret), (&url.URL{Path: secret}).EscapedPath(),
	}
	if len(secret) >= ShortSecret {
		forms = append(forms, base64.StdEncoding.EncodeToString([]byte(secret)))
	}
	if strings.Contains(secret, "\n") { // a parser quotes the line at fault
		for line := range strings.Lines(secret) {
			if line = strings.TrimSpace(line); len(line) >= ShortSecret {
				forms = append(forms, line)
			}
		}
	}
	forms = slices.DeleteFunc(forms, func(form string) bool { return form == "" })
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return slices.Compact(forms)
}
