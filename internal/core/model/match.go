package model

import (
	"slices"
	"strings"
)

// match is an entry whose name equals the one asked about but for letter case, and whose parents
// may be the same. It stands for all the entries of its group that belong to other records.
type match struct {
	*entry
	// exact means that the names are equal, and sameParents that the parents are too.
	exact, sameParents bool
	// own means that it belongs to the record that asks. earlier means that the plan of another
	// record in the group began before the asker's.
	own, earlier bool
}

// matches returns what is known of an object's names. asker may be nil.
func (x *nameIndex) matches(o Object, asker *Record) (all []match) {
	k := x.kind(o.Kind.Name)
	if len(k.groups) == 0 {
		return nil
	}
	for _, name := range o.Names {
		text, parents := k.normal(name.Own.Reveal()), k.normalParents(name)
		same := strings.Join(parents, "\x00") + strings.Repeat("\x00", min(len(parents), 1))
		for _, within := range x.parentSlots(k, parents) {
			for _, g := range k.groups[slot{strings.ToLower(text), within}] {
				exact, sameParents := g.name == text, g.parents == same
				for _, own := range g.entries.of(asker) {
					all = append(all, match{entry: own, exact: exact, sameParents: sameParents, own: true})
				}
				if first, last, ok := g.entries.firstAndLast(asker); ok {
					earlier := asker != nil && first.record.plan < asker.plan
					all = append(all, match{entry: last, exact: exact, sameParents: sameParents, earlier: earlier})
				}
			}
		}
	}
	return all
}

// parentSlots returns the parents of the slots in which an object within these parents may be.
func (x *nameIndex) parentSlots(k *kindIndex, parents []string) []string {
	return combinations(parents, func(i int, parent string) []string {
		if parent == "" {
			return []string{"", anyParent}
		}
		return append(x.spellings(k.parents[i], parent, parents[:i]), "")
	})
}

// spellings returns, in lower case, what an object of the kind k may also be called: its id, and its
// name before and after a change. k may be nil.
func (x *nameIndex) spellings(k *kindIndex, text string, parents []string) []string {
	all := []string{strings.ToLower(text)}
	for _, e := range x.entriesNamed(k, text, parents) {
		if len(e.record.entries) > 16*maxObjectsWithID { // a list of names, not one object
			continue
		}
		for _, other := range e.record.entries {
			if other.kind == k && other.Own.Reveal() != "" {
				all = append(all, strings.ToLower(k.normal(other.Own.Reveal())))
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// entriesNamed returns the latest entry of each group that has the name or id, in any letter case,
// within just these parents or none. k may be nil.
func (x *nameIndex) entriesNamed(k *kindIndex, text string, parents []string) (all []*entry) {
	if k == nil {
		return nil
	}
	padded := make([]string, len(k.parents))
	copy(padded, parents)
	for _, within := range combinations(padded, func(_ int, parent string) []string {
		return slices.Compact([]string{"", strings.ToLower(parent)})
	}) {
		for _, g := range k.groups[slot{strings.ToLower(text), within}] {
			all = append(all, g.entries.last())
		}
	}
	return all
}
