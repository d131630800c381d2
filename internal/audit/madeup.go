package audit

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
)

// A key varies in at most its last longestTail characters, so that a prefix such as "vpc-" stays.
const longestTail = 8

// madeUpKeys returns keys of the same shape as a real one. The first is the most like it, and the last the
// least likely to exist. Those for a secret keep only its length and punctuation, and which of its
// characters are digits or hexadecimal.
func madeUpKeys(key string, secret bool) []string {
	runes := []rune(key)
	end := len(runes)
	for end > 0 && !isWordPart(runes[end-1]) {
		end--
	}
	start := end
	for start > 0 && isWordPart(runes[start-1]) {
		start--
	}
	before, word, after := string(runes[:start]), string(runes[start:end]), string(runes[end:])

	unlike := vary(before) + lengthen(vary(word)) + after
	if secret {
		return []string{vary(key), unlike}
	}
	tail := max(start, end-longestTail)
	like := string(runes[start:tail]) + vary(string(runes[tail:end]))
	return slices.Compact([]string{before + like + after, before + lengthen(like) + after, unlike})
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// vary replaces each letter and digit by a random one of its sort. Hexadecimal stays hexadecimal.
func vary(text string) string {
	return strings.Map(func(r rune) rune {
		between := func(first, last rune) rune { return first + rand.Int32N(last-first+1) }
		switch {
		case unicode.IsDigit(r):
			return between('1', '9')
		case r >= 'a' && r <= 'f':
			return between('a', 'f')
		case r >= 'A' && r <= 'F':
			return between('A', 'F')
		case unicode.IsUpper(r):
			return between('G', 'Z')
		case unicode.IsLetter(r):
			return between('g', 'z')
		}
		return r
	}, text)
}

// lengthen makes a word too long to exist by chance. A short number becomes one that just fits in 32 bits.
func lengthen(word string) string {
	isNumber := word != "" && strings.Trim(word, "0123456789") == ""
	switch {
	case isNumber && len(word) < 10:
		return "20" + vary("11111111")
	case isNumber || len(word) >= 12:
		return word
	}
	return word + vary(strings.Repeat("x", longestTail))
}
