package report

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/value"
)

// redactor replaces secrets by the names of their attributes.
type redactor func() []spelling

type spelling struct{ text, attribute string }

func newRedactor(secrets value.Secrets) redactor {
	return sync.OnceValue(func() []spelling {
		var spellings []spelling
		for secret, attribute := range secrets {
			for _, text := range value.Spellings(secret) {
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
}

func (r redactor) redact(text string) string {
	// Mark first and replace after, so that secrets which overlap all go.
	var hidden []string
	for _, s := range r() {
		for from := 0; ; from++ {
			i := strings.Index(text[from:], s.text)
			if i < 0 {
				break
			}
			from += i
			end := from + len(s.text)
			if len(s.text) < value.ShortSecret && insideWord(text, from, end) {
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

func insideWord(text string, from, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:from])
	after, _ := utf8.DecodeRuneInString(text[end:])
	wordy := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return wordy(before) || wordy(after)
}
