package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/secret"
)

func TestEverySpellingIsRedacted(t *testing.T) {
	const password = "Tr0ub;dor@3x &<'\"/é"
	inURL := (&url.URL{Scheme: "mysql", User: url.UserPassword("root", password), Host: "db"}).String()
	asJSON, _ := json.Marshal(inURL)
	basic := func(user string) string { return base64.StdEncoding.EncodeToString([]byte(user + ":" + password)) }
	secrets := secret.Set{password: "password"}
	var index secret.Index
	index.Add(secrets)
	for name, text := range map[string]string{
		"userinfo":           inURL,
		"userinfo in JSON":   string(asJSON),
		"userinfo in a URL":  url.QueryEscape(inURL),
		"lower-case escapes": strings.ReplaceAll(url.QueryEscape(password), "%3B", "%3b"),
		"quoted twice":       strconv.Quote(strconv.Quote(password)),
		"HTML":               html.EscapeString(password),
		"SQL":                strings.ReplaceAll(password, "'", "''"),
		"capitals":           strings.ToUpper(password),
		"basic, a":           basic("a"),
		"basic, ab":          basic("ab"),
		"basic, abc":         basic("abc"),
	} {
		got := secrets.Redactor()(text, "")
		if !strings.Contains(got, "(sensitive value of password)") || strings.Contains(strings.ToLower(got), "tr0ub") {
			t.Errorf("%s: %s became %s", name, text, got)
		}
		if len(index.In(text)) != 1 {
			t.Errorf("%s: the index finds nothing in %s", name, text)
		}
	}
	if text := "Tr0ub is no secret"; secrets.Redactor()(text, "") != text || len(index.In(text)) > 0 {
		t.Errorf("a secret was found in %q", text)
	}
}
