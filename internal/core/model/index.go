package model

import (
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// status is what a record does with one name. It follows from the record's phase and action.
type status uint8

const (
	claimed  status = iota // a check has asked whether the name is free
	stored                 // in a state whose plan is not known
	kept                   // in a state, and it stays
	released               // in a state, and the plan gives it up
	// From here on, the API's answers may be out of date.
	gone     // given up
	replaced // in a state, and a new object is to have it
	planned  // new, and not applied yet
	created  // new, and applied
)

// entry is one name or id of a record's object.
type entry struct {
	*Name
	flags
	kind    *kindIndex
	record  *Record
	claim   *claim // if it is claimed
	filedIn []*group
}

func (e *entry) owner() *Record { return e.record }

// flags are what entries must have in common to be in one group, besides their name.
type flags struct {
	status         status
	provided, isID bool
	// changing means that the record has a change that is yet to be applied.
	changing bool
	// renamed means that the name is a new one of an object that was there before.
	renamed bool
}

func (e *entry) isNew() bool { return e.provided && !e.isID && e.status >= planned }

// nameIndex has all names, by kind.
type nameIndex struct {
	kinds map[string]*kindIndex
	// stale has the kinds whose entries must be filed again. See [Model.lock].
	stale map[*kindIndex]bool
	// learnt has the normal forms that were computed while the lock was free.
	learnt []normalForm
}

func newNameIndex() nameIndex {
	return nameIndex{kinds: map[string]*kindIndex{}, stale: map[*kindIndex]bool{}}
}

// kindIndex has the names of one kind of object.
type kindIndex struct {
	normalize   func(string) string
	normalForms map[string]string // what normalize has returned
	parents     []*kindIndex      // outermost first; nil where the kind is not known

	entries    timeline[*entry] // those with a name
	groups     map[slot][]*group
	unnamed    int                    // planned objects whose name is unknown
	unplanned  timeline[*entry]       // those of names that are stored or released
	near       map[string]*near.Index // new names that are no secret, by innermost parent
	references map[string]int         // how many planned resources name an object

	catalog catalog
}

func (x *nameIndex) kind(name string) *kindIndex {
	if x.kinds[name] == nil {
		x.kinds[name] = &kindIndex{
			normalForms: map[string]string{}, groups: map[slot][]*group{},
			near: map[string]*near.Index{}, references: map[string]int{},
		}
	}
	return x.kinds[name]
}

// add puts a record's names into the index. Their statuses follow from its phase and action.
func (x *nameIndex) add(r *Record) {
	if r.phase == Forgotten {
		return
	}
	before, after := setOf(r.prior.Objects), setOf(r.next.Objects)
	added, same, dropped := planned, kept, released
	switch {
	case r.phase == Applied:
		added, dropped = created, gone
	case r.action == Replace:
		same = replaced
	}
	for _, o := range r.next.Objects {
		switch {
		case !before.has(o) && r.phase < Planned && o.Names == nil: // the provider may yet plan a name
		case !before.has(o):
			x.addObject(r, o, added, r.next)
		case r.phase >= Planned:
			x.addObject(r, o, same, r.next)
		}
	}
	for _, o := range r.prior.Objects {
		switch {
		case r.phase < Planned || !after.has(o) && after.unnamed[o.Kind.Name]: // the name may turn out the same
			x.addObject(r, o, stored, r.prior.Facts)
		case after.has(o):
		case r.next.ID == r.prior.ID: // renamed, so the id still holds
			x.addObject(r, o, dropped, Facts{})
		default:
			x.addObject(r, o, dropped, r.prior.Facts)
		}
	}
	for _, c := range r.claims {
		x.addClaim(r, c)
	}
	x.countReferences(r, 1)
}

// addObject files an object's names, and the ids in facts.
func (x *nameIndex) addObject(r *Record, o Object, s status, facts Facts) {
	e := entry{kind: x.kind(o.Kind.Name), record: r, flags: flags{
		status: s, provided: o.Provided, renamed: s >= planned && r.prior.ID != "",
		changing: (r.phase == Planned || r.phase == Applying) && r.action != NoChange,
	}}
	x.addEntries(e, o.Names)
	if o.Names == nil && o.Provided && s == planned {
		x.addEntries(e, []Name{{}})
	}
	e.isID = true
	x.addEntries(e, facts.ids())
}

func (x *nameIndex) addClaim(r *Record, c *claim) {
	x.addEntries(entry{kind: x.kind(c.kind), record: r, claim: c}, c.names)
}

// addEntries files a copy of like for each of the names.
func (x *nameIndex) addEntries(like entry, names []Name) {
	k, r := like.kind, like.record
	for i := range names {
		e := like
		e.Name = &names[i]
		r.entries = append(r.entries, &e)
		if e.Own.Reveal() == "" {
			k.unnamed++
			continue
		}
		if !e.isID && (e.status == stored || e.status == released) {
			k.unplanned.add(&e)
		}
		k.entries.add(&e)
		e.file()
	}
}

func (x *nameIndex) remove(r *Record) {
	if r.phase == Forgotten {
		return
	}
	x.countReferences(r, -1)
	for _, e := range r.entries {
		k := e.kind
		if e.Own.Reveal() == "" {
			k.unnamed--
			continue
		}
		k.unplanned.remove(r)
		k.entries.remove(r)
		e.unfile()
	}
	r.entries = nil
}

func (x *nameIndex) countReferences(r *Record, by int) {
	for _, o := range r.next.References {
		k := x.kind(o.Kind.Name)
		for _, name := range o.Names {
			key := k.referenceKey(name)
			k.references[key] += by
			if k.references[key] <= 0 {
				delete(k.references, key)
			}
		}
	}
}

func (k *kindIndex) referenceKey(n Name) string {
	n.Own = words.Public(k.normal(n.Own.Reveal()))
	return n.key("")
}
