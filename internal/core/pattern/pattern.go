// Package pattern compiles regular expressions that may be laid out over several
// lines with comments, which Go's own syntax does not allow.
package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Compile compiles an RE2 expression. If it has a line break or starts with (?x),
// white space and # comments are dropped, except in a character class, in \Q...\E
// and after a backslash. An error gives the line and column in text.
func Compile(text string) (*regexp.Regexp, error) {
	expr, offsets := strip(text)
	re, err := regexp.Compile(expr)
	var bad *syntax.Error
	if !errors.As(err, &bad) {
		return re, err
	}
	before := text[:offsets[errorOffset(expr, bad)]]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return nil, fmt.Errorf("the pattern is wrong at line %d, column %d: %s: `%s`",
		strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1, bad.Code, bad.Expr)
}

// token matches what must be kept or dropped as one: quoted text, an escape, a
// character class, or a single character.
var token = regexp.MustCompile(`(?s)^(?:\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|.)`)

// strip returns the plain expression, and for each of its bytes, and its end,
// the offset in text.
func strip(text string) (expr string, offsets []int) {
	rest, free := strings.CutPrefix(text, "(?x)")
	free = free || strings.Contains(text, "\n")
	var b strings.Builder
	for rest != "" {
		t := token.FindString(rest)
		switch first, _ := utf8.DecodeRuneInString(t); {
		case free && first == '#':
			t, _, _ = strings.Cut(rest, "\n")
		case free && unicode.IsSpace(first):
		default:
			b.WriteString(t)
			for i := range len(t) {
				offsets = append(offsets, len(text)-len(rest)+i)
			}
		}
		rest = rest[len(t):]
	}
	return b.String(), append(offsets, len(text))
}

// errorOffset returns the offset of the syntax error in expr. The error has no offset, and only quotes
// the faulty text. For an unmatched parenthesis, it quotes the whole expression.
func errorOffset(expr string, bad *syntax.Error) int {
	var open []int
	for i := 0; i < len(expr); {
		t := token.FindString(expr[i:])
		switch {
		case bad.Code != syntax.ErrMissingParen && bad.Code != syntax.ErrUnexpectedParen:
			if at := firstFault(expr, i, i+len(t), bad); at >= 0 {
				return at
			}
		case t == "(":
			open = append(open, i)
		case t == ")" && len(open) == 0:
			return i
		case t == ")":
			open = open[:len(open)-1]
		}
		i += len(t)
	}
	if len(open) > 0 {
		return open[len(open)-1]
	}
	return max(len(expr)-1, 0)
}

// firstFault looks for the error's quoted text in expr[from:to]. It returns the first offset at which
// the expression so far gives that error, or -1.
func firstFault(expr string, from, to int, bad *syntax.Error) int {
	for at := from; at < to && bad.Expr != ""; at++ {
		if !strings.HasPrefix(expr[at:], bad.Expr) {
			continue
		}
		var again *syntax.Error
		if _, err := syntax.Parse(expr[:at+len(bad.Expr)], syntax.Perl); errors.As(err, &again) && *again == *bad {
			return at
		}
	}
	return -1
}
