package tfconfig

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Doubt is a reason for which the API may not yet show what a value needs. The zero value is no doubt.
type Doubt struct {
	// Name is the address of an opaque resource, or else names the part that could not be read.
	Name string
	// Unread is empty for a resource. Otherwise it ends a sentence that begins with Name: "does not parse".
	Unread string
}

// sources says where a value comes from. It keeps one example of each kind of source, so it stays
// small however long a chain of references is.
type sources struct {
	secret string // the origin of a secret
	doubt  Doubt
	// ours has a resource for each type of ours, sorted. Whether those are opaque depends on the run.
	ours []resource
}

type resource struct{ provider, typeName, address string }

// unread returns the sources of a part that cannot be read or followed.
func unread(name, reason string) sources {
	name = printable(name)
	return sources{secret: name, doubt: Doubt{name, reason}}
}

// printable replaces the characters that a terminal would act on.
func printable(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, name)
}

func (s sources) isEmpty() bool { return s.secret == "" && s.doubt.Name == "" && len(s.ours) == 0 }

// public returns s without its secret.
func (s sources) public() sources {
	s.secret = ""
	return s
}

// and returns the sources of both. Of two examples it keeps the first in the alphabet, so the order in
// which they are combined does not matter.
func (s sources) and(other sources) sources {
	if s.secret == "" || other.secret != "" && other.secret < s.secret {
		s.secret = other.secret
	}
	if s.doubt.Name == "" || other.doubt.Name != "" && cmp.Or(cmp.Compare(other.doubt.Unread, s.doubt.Unread), cmp.Compare(other.doubt.Name, s.doubt.Name)) < 0 {
		s.doubt = other.doubt
	}
	switch {
	case len(s.ours) == 0:
		s.ours = other.ours
	case len(other.ours) > 0 && &s.ours[0] != &other.ours[0]:
		s.ours = slices.Concat(s.ours, other.ours)
		slices.SortFunc(s.ours, func(a, b resource) int {
			return cmp.Or(cmp.Compare(a.typeName, b.typeName), cmp.Compare(a.provider, b.provider), cmp.Compare(a.address, b.address))
		})
		s.ours = slices.CompactFunc(s.ours, func(a, b resource) bool { return a.typeName == b.typeName && a.provider == b.provider })
	}
	return s
}
