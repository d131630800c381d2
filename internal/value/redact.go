package value

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

type spelling struct{ text, attribute string }

// Redactor returns a function that replaces the secrets in a text by the names
// of their attributes. It spares a longer word that is also in public, a value that
// is no secret: masking the password "postgres" in a typo would give it away.
func (s Secrets) Redactor() func(text, public string) string {
	all := sync.OnceValue(func() []spelling {
		var spellings []spelling
		for secret, attribute := range s {
			for _, text := range Spellings(secret) {
				for _, cased := range []string{text, strings.ToLower(text), strings.ToUpper(text)} {
					spellings = append(spellings, spelling{cased, attribute})
				}
			}
		}
		slices.SortFunc(spellings, func(a, b spelling) int {
			return cmp.Or(len(b.text)-len(a.text), cmp.Compare(a.text, b.text), cmp.Compare(a.attribute, b.attribute))
		})
		return slices.Compact(spellings)
	})
	return func(text, public string) string { return redact(text, public, all()) }
}

func redact(text, public string, spellings []spelling) string {
	// Mark first and replace after, so that secrets which overlap all go.
	var hidden []string
	for _, s := range spellings {
		for from := 0; ; from++ {
			i := strings.Index(text[from:], s.text)
			if i < 0 {
				break
			}
			from += i
			end := from + len(s.text)
			if word := wordAround(text, from, end); word != s.text && (len(s.text) < ShortSecret || strings.Contains(public, word)) {
				continue
			}
			if hidden == nil {
				hidden = make([]string, len(text))
			}
			for j := from; j < end; j++ {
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
			b.WriteString("(sensitive value of " + attribute + ")")
		}
	}
	return b.String()
}

// wordAround returns text[from:end] with the letters and digits that adjoin it.
func wordAround(text string, from, end int) string {
	wordy := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
	return text[len(strings.TrimRightFunc(text[:from], wordy)) : len(text)-len(strings.TrimLeftFunc(text[end:], wordy))]
}
