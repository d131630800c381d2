package model

import (
	"regexp"
	"slices"
	"strings"
)

// The API decides which spellings mean one object, but cannot be asked about one that is only
// planned. What this file finds is a guess, and only ever turns an error into a warning.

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

// Resembling returns a new object's name of which o's may be another spelling.
func (m *Model) Resembling(o Object) (name Name, ok bool) {
	m.lock(o)
	defer m.mu.Unlock()
	k, asked := m.names.kind(o.Kind.Name), o.Names[0]
	text, parents := strings.ToLower(k.normal(asked.Own.Reveal())), k.normalParents(asked)
	// First within the same parents, and then within any that may be the same.
	slots := append(m.names.parentSlots(k, parents), m.names.parentSlots(k, make([]string, len(parents)))...)
	for _, within := range slots {
		for _, form := range append(unqualified(text), text, partOfName+text) {
			for _, g := range k.groups[slot{form, within}] {
				if !g.entries.last().isNew() {
					continue
				}
				if like, ok := m.names.inOneParent(k, g, parents); ok {
					return like, true
				}
			}
		}
	}
	return Name{}, false
}

// maxParentsTried bounds the search among objects of one name whose parents are spelt otherwise.
const maxParentsTried = 64

// inOneParent returns a name from the group whose parents may be these. After maxParentsTried names,
// it returns the next one unexamined.
func (x *nameIndex) inOneParent(k *kindIndex, g *group, parents []string) (Name, bool) {
	for i, e := range slices.Backward(g.entries) {
		tried := len(g.entries) - 1 - i
		if tried == maxParentsTried || x.mayBeOneParents(k, k.normalParents(*e.Name), parents) {
			return *e.Name, true
		}
	}
	return Name{}, false
}

// ParentMayBeAlias reports whether the asker had the object's name in parents of which these may be
// other spellings. At apply, the model never hears of a parent that does not change.
func (m *Model) ParentMayBeAlias(o Object, asker *Record) bool {
	m.lock(o)
	defer m.mu.Unlock()
	k := m.names.kind(o.Kind.Name)
	return slices.ContainsFunc(inFormerParents(o, asker), func(former Name) bool {
		return m.names.mayBeOneParents(k, k.normalParents(former), k.normalParents(o.Names[0]))
	})
}

func (x *nameIndex) mayBeOneParents(k *kindIndex, a, b []string) bool {
	for i := range a {
		if !x.mayBeOneObject(k.parents[i], strings.ToLower(a[i]), strings.ToLower(b[i]), b[:i]) {
			return false
		}
	}
	return true
}

// generatedID matches what nobody would choose as a name: 42, net-0a1b2c3d, a UUID.
var generatedID = regexp.MustCompile(`^[0-9]+$|(^|[-_/:])[0-9a-f]{8,}$`)

// mayBeOneObject reports whether one of two texts may be the id, or a qualified form, of the other.
// k may be nil.
func (x *nameIndex) mayBeOneObject(k *kindIndex, a, b string, parents []string) bool {
	if a == "" || b == "" || slices.Contains(x.spellings(k, b, parents), a) {
		return true
	}
	knownA, knownB := x.entriesNamed(k, a, parents), x.entriesNamed(k, b, parents)
	if knownA != nil && knownB != nil { // as two objects
		return false
	}
	if slices.Contains(unqualified(a), b) || slices.Contains(unqualified(b), a) {
		return true
	}
	if generatedID.MatchString(a) {
		a, b, knownA, knownB = b, a, knownB, knownA
	}
	// b could be the id of a, unless the model knows b, or knows a's id.
	idKnown := slices.ContainsFunc(knownA, func(e *entry) bool { return strings.ToLower(e.record.prior.ID) != a })
	return generatedID.MatchString(b) && !generatedID.MatchString(a) && knownB == nil && !idKnown
}
