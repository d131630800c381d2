// Package near finds the name that a mistyped one probably means.
package near

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Name returns the candidate closest to name, or "" if none is within two edits. A higher limit would
// match any name with the same prefix. An edit adds, drops or changes a letter, or swaps two
// neighbours. Letter case is ignored. Of equally close candidates, one with the name's own letters
// wins, and else the first in alphabetical order.
func Name(name string, candidates iter.Seq[string]) string {
	return within(limit(name), name, candidates)
}

func limit(name string) int { return min(1+len(name)/4, 2) }

// longest is the greatest length of a name. A longer text is unlikely to have been typed.
const longest = 512

// Nearest is Name with no limit on the distance.
func Nearest(name string, candidates iter.Seq[string]) string {
	return within(1<<16, name, candidates)
}

func within(limit int, name string, candidates iter.Seq[string]) string {
	best, t := "", newTable(name)
	for c := range candidates {
		if c == name || len(c) > len(name)+limit || len(name) > len(c)+limit {
			continue
		}
		t.truncate(0)
		for _, letter := range strings.ToLower(c) {
			t.push(letter)
		}
		d := t.distance()
		if d < limit || d == limit && winsTie(name, c, best) {
			best, limit = c, d
		}
	}
	return best
}

// winsTie reports whether a candidate is a better guess than best, which is equally close to name or is "".
func winsTie(name, candidate, best string) bool {
	if best == "" {
		return true
	}
	swapped := sameLetters(name, candidate)
	if swapped != sameLetters(name, best) {
		return swapped
	}
	return candidate < best
}

func sameLetters(a, b string) bool {
	sorted := func(s string) []rune { return slices.Sorted(slices.Values([]rune(strings.ToLower(s)))) }
	return slices.Equal(sorted(a), sorted(b))
}

// Hint returns a clause to append to a message that suggests name, or "".
func Hint(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", name)
}
