package tfconfig

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Doubt is a reason for which the API may not yet show what a value needs. The zero value is no doubt.
type Doubt struct {
	// Name is the address of an opaque resource, or else names the part that could not be read.
	Name string
	// Unread is empty for a resource. Otherwise it ends a sentence that begins with Name: "does not parse".
	Unread string
	// OnlyOrder means that the value is not taken from that resource, but only waits for it.
	OnlyOrder bool
	// MayBeNull means that Name is an attribute whose unknown value may turn out null.
	MayBeNull bool
}

// IsWeak reports whether nothing shows that the doubt concerns the objection. It is then not worth the
// risk of losing an object.
func (d Doubt) IsWeak() bool { return d.OnlyOrder || d.MayBeNull }

// compare puts first the doubt that counts for more.
func (d Doubt) compare(other Doubt) int {
	return cmp.Or(falseFirst(d.OnlyOrder, other.OnlyOrder), cmp.Compare(d.Unread, other.Unread), cmp.Compare(d.Name, other.Name))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// sources says where a value comes from. It keeps one example of each kind of source, so it stays
// small however long a chain of references is.
type sources struct {
	secret string // the origin of a secret
	doubt  Doubt
	// ours has a resource for each type and alias of ours, sorted. Whether those are opaque depends on the run.
	ours []resource
	// mayBeNull means that the value comes of a condition, a null, or a function that may return one.
	mayBeNull bool
}

type resource struct {
	provider, alias, typeName string
	doubt                     Doubt // if it is opaque
}

// compareKind is 0 for resources that are both opaque, or neither.
func (r resource) compareKind(other resource) int {
	return cmp.Or(cmp.Compare(r.typeName, other.typeName), cmp.Compare(r.provider, other.provider), cmp.Compare(r.alias, other.alias))
}

// unread returns the sources of a part that cannot be read or followed.
func unread(name, reason string) sources {
	name = printable(name)
	return sources{secret: words.Because(name + " " + reason), doubt: Doubt{Name: name, Unread: reason}}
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

func (s sources) isEmpty() bool {
	return s.secret == "" && s.doubt.Name == "" && len(s.ours) == 0 && !s.mayBeNull
}

// public returns s without its secret.
func (s sources) public() sources {
	s.secret = ""
	return s
}

// asOrder returns the sources of what waits for s, and takes no value from it.
func (s sources) asOrder() sources {
	s.doubt.OnlyOrder, s.ours, s.mayBeNull = s.doubt.Name != "", slices.Clone(s.ours), false
	for i := range s.ours {
		s.ours[i].doubt.OnlyOrder = true
	}
	return s.public()
}

// and returns the sources of both. Of two examples it keeps the one that sorts first, so the order in
// which they are combined does not matter.
func (s sources) and(other sources) sources {
	s.mayBeNull = s.mayBeNull || other.mayBeNull
	if s.secret == "" || other.secret != "" && other.secret < s.secret {
		s.secret = other.secret
	}
	if s.doubt.Name == "" || other.doubt.Name != "" && other.doubt.compare(s.doubt) < 0 {
		s.doubt = other.doubt
	}
	switch {
	case len(s.ours) == 0:
		s.ours = other.ours
	case len(other.ours) > 0 && &s.ours[0] != &other.ours[0]:
		s.ours = slices.Concat(s.ours, other.ours)
		slices.SortFunc(s.ours, func(a, b resource) int { return cmp.Or(a.compareKind(b), a.doubt.compare(b.doubt)) })
		s.ours = slices.CompactFunc(s.ours, func(a, b resource) bool { return a.compareKind(b) == 0 })
	}
	return s
}
