// Package words builds messages that remember where each part came from. A part is either Preflight's
// own wording, or comes from outside: from a user, an API or a provider's check. Only text from outside
// can quote a secret, so only that is redacted. Redacting our own wording would garble the message, and
// reveal that the secret is one of its words.
package words

import (
	"fmt"
	"regexp"
	"strings"
)

// Text is a message, or a part of one. The zero value is empty.
type Text struct{ parts []part }

type part struct {
	text    string
	outside bool
}

// Own returns our own words, or a name from the provider's schema.
func Own(text string) Text { return Text{}.with(part{text: text}) }

// Outside returns text that a user, an API or an author's check has written.
func Outside(text string) Text { return Text{}.with(part{text: text, outside: true}) }

func (t Text) with(p part) Text {
	if p.text != "" {
		t.parts = append(t.parts, p)
	}
	return t
}

var verb = regexp.MustCompile(`%#?[a-zA-Z]`)

// Sprintf is like fmt.Sprintf, for plain verbs. The format counts as our own wording. A string or an
// error among the arguments counts as text from outside, so it is redacted by default.
func Sprintf(format string, args ...any) (t Text) {
	for _, arg := range args {
		at := verb.FindStringIndex(format)
		t = t.with(part{text: format[:at[0]]})
		switch arg := arg.(type) {
		case Text:
			t.parts = append(t.parts, arg.parts...)
		case Value:
			t.parts = append(t.parts, arg.format(format[at[0]:at[1]]).parts...)
		case string, error:
			t = t.with(part{fmt.Sprintf(format[at[0]:at[1]], arg), true})
		default:
			t = t.with(part{text: fmt.Sprintf(format[at[0]:at[1]], arg)})
		}
		format = format[at[1]:]
	}
	return t.with(part{text: format})
}

// Join puts sep between the texts that are not empty.
func Join(sep string, texts ...Text) (t Text) {
	for _, next := range texts {
		if !t.IsEmpty() && !next.IsEmpty() {
			t = t.with(part{text: sep})
		}
		t.parts = append(t.parts, next.parts...)
	}
	return t
}

// IsEmpty reports whether there is no text.
func (t Text) IsEmpty() bool { return len(t.parts) == 0 }

// MapOutside returns the text with change applied to each part from outside.
func (t Text) MapOutside(change func(string) string) (changed Text) {
	for _, p := range t.parts {
		if p.outside {
			p.text = change(p.text)
		}
		changed = changed.with(p)
	}
	return changed
}

// String returns the text as it is. Redact it before a user sees it.
func (t Text) String() string {
	var b strings.Builder
	for _, p := range t.parts {
		b.WriteString(p.text)
	}
	return b.String()
}

// Error is an error whose message is a [Text].
type Error struct{ Text Text }

func (e *Error) Error() string { return e.Text.String() }

// Errorf returns an [Error].
func Errorf(format string, args ...any) error { return &Error{Sprintf(format, args...)} }
