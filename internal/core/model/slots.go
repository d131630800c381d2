package model

import (
	"iter"
	"slices"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
)

// This file groups entries by name and parents, so that a look-up takes constant time.

// slot has a name and its parents, in lower case. An entry is filed once for each way of putting
// anyParent in the place of its parents, for the askers that do not know theirs.
type slot struct{ name, parents string }

const anyParent = "\x01"

// group holds the entries of a slot that have one groupKey, one for each record, oldest first. A look-up
// reads only a group's first and last, so its time does not grow with the resources that share a name.
type group struct {
	groupKey
	slotName string // the parents of its slot follow from its key
	entries  timeline[*entry]
}

type groupKey struct {
	flags
	name, parents string // in normal form
	parentUnknown bool
}

// file puts an entry into its slots.
func (e *entry) file() {
	k := e.kind
	for at, key := range k.slotsOf(e) {
		i := slices.IndexFunc(k.groups[at], func(g *group) bool { return g.groupKey == key })
		if i < 0 {
			i, k.groups[at] = len(k.groups[at]), append(k.groups[at], &group{groupKey: key, slotName: at.name})
		}
		g := k.groups[at][i]
		if len(g.entries.of(e.record)) == 0 {
			g.entries.add(e)
			e.filedIn = append(e.filedIn, g)
		}
	}
	if e.isNew() && !e.Own.IsSecret() {
		parent := k.innermostParent(*e.Name)
		if k.near[parent] == nil {
			k.near[parent] = &near.Index{}
		}
		k.near[parent].Add(e.Own.Reveal())
	}
}

func (e *entry) unfile() {
	for _, g := range e.filedIn {
		g.entries.remove(e.record)
		if len(g.entries) > 0 {
			continue
		}
		at := slot{g.slotName, strings.ToLower(g.parents)}
		rest := slices.DeleteFunc(e.kind.groups[at], func(other *group) bool { return other == g })
		e.kind.groups[at] = rest
		if len(rest) == 0 {
			delete(e.kind.groups, at)
		}
	}
	e.filedIn = nil
}

// slotsOf yields the slots of an entry, with the key of its group in each. A new name is also
// filed under its unqualified forms, for [Model.Resembling].
func (k *kindIndex) slotsOf(e *entry) iter.Seq2[slot, groupKey] {
	return func(yield func(slot, groupKey) bool) {
		name := k.normal(e.Own.Reveal())
		forms := []string{strings.ToLower(name)}
		if e.isNew() {
			for _, part := range unqualified(forms[0]) {
				forms = append(forms, partOfName+part)
			}
		}
		choices := k.normalParents(*e.Name)
		for _, parents := range combinations(choices, func(_ int, parent string) []string {
			if parent == "" {
				return []string{""}
			}
			return []string{parent, anyParent}
		}) {
			for _, form := range forms {
				if !yield(slot{form, strings.ToLower(parents)}, groupKey{e.flags, name, parents, e.ParentUnknown}) {
					return
				}
			}
		}
	}
}

// partOfName starts the name of a slot for an unqualified form.
const partOfName = "\x02"

// combinations returns each way to choose one option for each parent, as one text.
func combinations(parents []string, options func(i int, parent string) []string) []string {
	all := []string{""}
	for i, parent := range parents {
		var longer []string
		for _, option := range options(i, parent) {
			for _, start := range all {
				longer = append(longer, start+option+"\x00")
			}
		}
		all = longer
	}
	return all
}

func (k *kindIndex) innermostParent(n Name) string {
	if parents := k.normalParents(n); len(parents) > 0 {
		return strings.ToLower(parents[len(parents)-1])
	}
	return ""
}
