package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

type spelling struct{ text, attribute string }

// Redactor returns a function that replaces the secrets in a text by the names of their attributes.
//
// The function's second argument is a value that is not secret. A word of that value is left alone even
// if it contains a secret. Otherwise the password "postgres" could be guessed from what is masked in
// the typo "postgress".
func (s Set) Redactor() func(text, public string) string {
	all := sync.OnceValue(func() (spellings []spelling) {
		for secret, attribute := range s {
			for _, text := range searched(secret) {
				spellings = append(spellings, spelling{text, attribute})
			}
		}
		slices.SortFunc(spellings, func(a, b spelling) int {
			return cmp.Or(len(b.text)-len(a.text), cmp.Compare(a.text, b.text), cmp.Compare(a.attribute, b.attribute))
		})
		return spellings
	})
	return func(text, public string) string {
		if len(s) == 0 {
			return text
		}
		return redact(text, lower(public), all())
	}
}

func redact(text, public string, spellings []spelling) string {
	// Mark first and replace afterwards, so that overlapping secrets are all removed.
	var hidden []string
	lowered := lower(text)
	for _, s := range spellings {
		for from := 0; ; {
			i := strings.Index(lowered[from:], s.text)
			if i < 0 {
				break
			}
			start, end := from+i, from+i+len(s.text)
			from = start + max(len(s.text)/2, 1)
			if word := wordAround(lowered, start, end); word != s.text && (len(s.text) < Short || strings.Contains(public, word)) {
				continue
			}
			if hidden == nil {
				hidden = make([]string, len(text))
			}
			for j := start; j < end; j++ {
				hidden[j] = cmp.Or(hidden[j], s.attribute)
			}
		}
	}
	if hidden == nil {
		return text
	}
	var b strings.Builder
	for i, attribute := range hidden {
		if attribute == "" {
			b.WriteByte(text[i])
		} else if i == 0 || hidden[i-1] != attribute {
			b.WriteString(words.Placeholder(attribute))
		}
	}
	return b.String()
}

// wordAround returns text[from:end] with the letters and digits on both sides of it. It limits their
// number, so that a very long word does not take quadratic time.
func wordAround(text string, from, end int) string {
	const most = 64
	wordy := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
	before, after := text[max(from-most, 0):from], text[end:min(end+most, len(text))]
	return text[from-len(before)+len(strings.TrimRightFunc(before, wordy)) : end+len(after)-len(strings.TrimLeftFunc(after, wordy))]
}
