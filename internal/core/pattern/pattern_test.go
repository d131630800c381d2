package pattern_test

import (
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/pattern"
)

func TestLayoutIsDropped(t *testing.T) {
	for text, want := range map[string]string{
		"a b #c":                    "a b #c",
		"(?x) a b # c":              "ab",
		"a # one\r\n\tb # (two\r\n": "ab",
		"[ #]+ \\  \\# x\n":         `[ #]+\ \#x`,
		"[] #] [^] ] b\n":           "[] #][^] ]b",
		"[[:alpha:] ] [\\] ] b\n":   `[[:alpha:] ][\] ]b`,
		"\\Q a #\\E b\n":            `\Q a #\Eb`,
		"é \u00a0 ü\n":              "éü",
		"":                          "",
	} {
		if re, err := pattern.Compile(text); err != nil || re.String() != want {
			t.Errorf("Compile(%q) = %v, %v; want %s", text, re, err, want)
		}
	}
}

func TestErrorsSayWhere(t *testing.T) {
	for text, want := range map[string]string{
		"ab(c":                 "line 1, column 3: missing closing )",
		"(a) # (\n (b (c)":     "line 2, column 2: missing closing )",
		"a[)]\n  b)":           "line 2, column 4: unexpected )",
		"é\n é[a-z":            "line 2, column 3: missing closing ]",
		"z-a\n[z-a]":           "line 2, column 2: invalid character class range",
		"a*\n(*b)":             "line 2, column 2: missing argument to repetition operator",
		"\\\\q\n \\q":          "line 2, column 2: invalid escape sequence",
		"a\n b(?=c) # no peek": "line 2, column 3: invalid or unsupported Perl syntax",
		"ab\\":                 "line 1, column 3: trailing backslash",
	} {
		if _, err := pattern.Compile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Compile(%q) gave %v; want %s", text, err, want)
		}
	}
}
