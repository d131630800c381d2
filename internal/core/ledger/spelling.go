package ledger

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The API decides which spellings mean one object, but cannot be asked about one that is
// only planned. What this file finds is a guess, and only ever turns an error into a warning.

// maxQualifiers bounds the forms of one name.
const maxQualifiers = 8

// unqualified returns what is left of a name without a qualifier before or after it, as in
// app@localhost, main.app, projects/p/app, app:latest or 'app'@'%'.
func unqualified(text string) (parts []string) {
	for i := range len(text) {
		if strings.IndexByte(`@/:.\|`, text[i]) >= 0 && len(parts) < 2*maxQualifiers {
			parts = append(parts, text[:i], text[i+1:])
		}
	}
	parts = append(parts, text)
	for i, part := range parts {
		parts[i] = strings.Trim(part, "'\"`")
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" || part == text })
}

// generatedID matches 42, net-0a1b and a UUID.
var generatedID = regexp.MustCompile(`(?i)(^|[-_/:])[a-f]*[0-9][0-9a-f]*$`)

// Resembling returns a new object's name of which the query's may be another spelling.
func (l *Ledger) Resembling(q Query) (name Name, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	k, asked := l.kind(q.Kind), q.Names[0]
	text := k.folded(asked.Text)
	candidates := slices.Collect(maps.Keys(k.byPart[text]))
	for _, form := range append(unqualified(text), text) {
		candidates = slices.AppendSeq(append(candidates, k.byName[key{form, ""}]...), maps.Keys(k.inAny[form]))
	}
	spellings := l.parentSpellings(q, asked)
	for _, e := range candidates {
		same := e.isNew()
		for i := range min(len(e.Parents), len(asked.Parents)) {
			same = same && (within(e.Parents[i:i+1], asked.Parents[i:], spellings[i:]) || l.mayBeOneParent(q.ParentKinds[i], e.Parents[i], asked.Parents[i]))
		}
		if same && (!ok || nameKey("", e.Name) < nameKey("", name)) {
			name, ok = e.Name, true
		}
	}
	return name, ok
}

// MayBeRespelt reports whether the asker had the name in parents of which the query's may be
// other spellings. At apply, the ledger never hears of a parent that does not change.
func (l *Ledger) MayBeRespelt(q Query) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.Former(q), func(former Name) bool {
		for i, parent := range former.Parents {
			if !l.mayBeOneParent(q.ParentKinds[i], parent, q.Names[0].Parents[i]) {
				return false
			}
		}
		return true
	})
}

// mayBeOneParent reports whether one of two texts may be the id, or a qualified form, of
// the other. The ledger would know if it had the object.
func (l *Ledger) mayBeOneParent(kindName, a, b string) bool {
	k := l.kind(Kind{Name: kindName})
	a, b = k.folded(a), k.folded(b)
	known := func(text string) bool {
		return slices.ContainsFunc(k.byName[key{text, ""}], func(e *entry) bool { return e.change.prior.ID != "" })
	}
	return a == b || slices.Contains(unqualified(a), b) || slices.Contains(unqualified(b), a) ||
		generatedID.MatchString(a) != generatedID.MatchString(b) && (!known(a) || !known(b))
}
