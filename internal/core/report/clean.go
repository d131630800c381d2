package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The most bytes that are shown of an author's or a user's text.
const (
	maxStep   = 200
	maxLine   = 500
	maxDetail = 2000
)

// clean makes text safe to print: it keeps the start and the end of what is too
// long, and spells out the characters that a terminal would act on. Redact first,
// or half a secret could be left.
func clean(text string, most int) string {
	if len(text) > most {
		head, tail := most*3/4, len(text)-most/4
		for head > 0 && !utf8.RuneStart(text[head]) {
			head--
		}
		for tail < len(text) && !utf8.RuneStart(text[tail]) {
			tail++
		}
		text = fmt.Sprintf("%s... (%d bytes left out) ...%s", text[:head], tail-head, text[tail:])
	}
	var b strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") { // an invalid byte reads as U+FFFD
		if unicode.IsGraphic(r) || r == '\n' || r == '\t' {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
