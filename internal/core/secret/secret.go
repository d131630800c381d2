// Package secret keeps sensitive values out of messages and logs.
package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"html"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Set maps the text of secret values to the attributes that hold them.
type Set map[string]string

// With returns the secrets of both, and changes neither.
func (s Set) With(other Set) Set {
	if len(s) == 0 {
		return other
	}
	both := maps.Clone(s)
	maps.Copy(both, other)
	return both
}

const (
	// Short is the length below which a secret is likely to occur inside other words.
	Short = 4
	// long is the greatest length of a secret whose doubly escaped forms are searched for.
	long = 256
)

func unquote(quoted string) string { return quoted[1 : len(quoted)-1] }

// escapes are the ways in which Go code commonly escapes a text.
var escapes = []func(string) string{
	func(s string) string { return unquote(strconv.Quote(s)) },
	func(s string) string { return unquote(strconv.QuoteToASCII(s)) },
	func(s string) string { encoded, _ := json.Marshal(s); return unquote(string(encoded)) },
	func(s string) string { return strings.ReplaceAll(s, "'", "''") },
	html.EscapeString,
	url.QueryEscape,
	url.PathEscape,
	func(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") },
	func(s string) string { return (&url.URL{Path: s}).EscapedPath() },
	func(s string) string { return (&url.URL{Fragment: s}).EscapedFragment() },
	func(s string) string { return url.User(s).String() },
}

// spellings returns the forms in which a message is likely to quote a secret,
// longest first. Letter case is left as it is.
func spellings(secret string) []string {
	forms := escaped([]string{secret, strings.TrimSpace(secret)})
	if len(secret) <= long {
		forms = escaped(forms)
	}
	if len(secret) >= Short {
		forms = append(forms, hex.EncodeToString([]byte(secret)))
		forms = append(forms, inBase64(secret)...)
	}
	if strings.Contains(secret, "\n") { // a parser quotes the line at fault
		for line := range strings.Lines(secret) {
			line = strings.TrimSpace(line)
			if len(line) >= Short {
				forms = append(forms, line)
			}
		}
	}
	return distinct(forms)
}

func escaped(forms []string) []string {
	for _, form := range forms {
		for _, escape := range escapes {
			forms = append(forms, escape(form))
		}
	}
	return distinct(forms)
}

// inBase64 returns the secret in base64. It also returns the characters that the secret determines
// inside a longer encoded text, such as "user:password", for each possible alignment.
func inBase64(secret string) (forms []string) {
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		forms = append(forms, encoding.EncodeToString([]byte(secret)))
		for offset := range 3 {
			encoded := encoding.EncodeToString(append(make([]byte, offset), secret...))
			forms = append(forms, encoded[(offset*8+5)/6:(offset+len(secret))*8/6])
		}
	}
	return forms
}

func distinct(forms []string) []string {
	forms = slices.DeleteFunc(forms, func(form string) bool { return form == "" })
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return slices.Compact(forms)
}

// lower lowers ASCII letters only, so that every offset stays the same.
func lower(text string) string {
	b := []byte(text)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] += 'a' - 'A'
		}
	}
	return string(b)
}

// searched returns the spellings to look for in a text that has been lowered.
func searched(secret string) []string {
	forms := append(spellings(secret), strings.ToLower(secret), strings.ToUpper(secret))
	for i, form := range forms {
		forms[i] = lower(form)
	}
	return distinct(forms)
}
