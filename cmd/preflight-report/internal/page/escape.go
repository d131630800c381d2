package page

import (
	"strconv"
	"strings"
	"unicode"
)

// maxRunes is how much of one text from outside is shown.
const maxRunes = 300

// Printable spells as Go does each character that a terminal would act on, or not show.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// oneLine returns the text as one printable line of bounded length.
func oneLine(text string) string {
	if runes := []rune(text); len(runes) > maxRunes {
		text = string(runes[:maxRunes]) + "..."
	}
	return Printable(strings.ReplaceAll(text, "\n", " "))
}

// codeSpan returns the text as Markdown code. Backslashes would not do: GitHub finds
// mentions, issue numbers and emoji in escaped text too.
func codeSpan(text string) string {
	text = oneLine(text)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
