package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// This file keeps the provided objects of each kind for the rules that read the plan.

// role is what a record is to an object in a catalog.
type role uint8

const (
	holder    role = iota // it proposes the object, is planned to have it, or has got it
	notYet                // its state has the object, and its plan has not begun
	dropper               // it deletes the object, or gives its name up
	changer               // it changes the object, which it does not own
	roleCount             // how many roles there are
)

// listed is one object of a record.
type listed struct {
	*Object
	kind   *kindIndex
	record *Record
	role   role
	action Action
	// hasPriorIDs means that the API knows the object by the ids in the record's state.
	hasPriorIDs bool
	at          flight.Tick

	// The rest is set when it is shelved.
	slots []slot
	// key is equal for objects with one name, and empty for one without. A listing compares every key
	// with the next, which is quicker for a handle.
	key       unique.Handle[string]
	lastShown *Shown
}

func (l *listed) owner() *Record { return l.record }

// ids returns the values other than its names by which the API may know the object.
func (l *listed) ids() (ids []Name) {
	if l.role == holder {
		ids = l.record.next.ids()
	}
	if l.hasPriorIDs {
		ids = append(ids, l.record.prior.ids()...)
	}
	return ids
}

// catalog has the listed objects of one kind.
type catalog struct {
	all timeline[*listed]
	// shelves is nil until the first question, since most kinds get none. In its slots, names and
	// parents keep their letter case.
	shelves  map[slot]*shelf
	progress Progress
	changers int
	doubts   int // objects that the two views may show differently
}

// shelf has the objects of a slot.
type shelf struct {
	byRole [roleCount]timeline[*listed]
	// sorted has them all, in the order of compareListed. It is nil until a rule asks for them all.
	sorted []*listed
}

func compareListed(a, b *listed) int {
	return cmp.Or(strings.Compare(a.key.Value(), b.key.Value()), cmp.Compare(a.at, b.at))
}

// The texts in a catalog's slots that stand for no name. An object without a name is under "".
const (
	everyName     = "\x02"
	changedName   = "\x03" // comes before the name, in lower case
	unknownParent = "\x04"
)

// list puts a record's objects into the catalogs. Their roles follow from its phase and action.
func (x *nameIndex) list(r *Record) {
	if r.phase == Forgotten || r.expected { // an expected state may be another alias's
		return
	}
	before, after := setOf(r.prior.Objects), setOf(r.next.Objects)
	for i := range r.next.Objects {
		o := &r.next.Objects[i]
		if !o.Provided || r.phase < Planning {
			continue
		}
		keepsID := before.has(*o) || r.phase == Planning && r.action != Replace
		x.addListed(&listed{Object: o, record: r, role: holder, action: actionOn(o, r, before), hasPriorIDs: keepsID})
	}
	for i := range r.prior.Objects {
		switch o := &r.prior.Objects[i]; {
		case !o.Provided || o.Names == nil || r.phase >= Planning && after.has(*o):
		case r.phase < Planning || r.phase == Applying && r.action == Delete: // the delete may yet fail
			x.addListed(&listed{Object: o, record: r, role: notYet, hasPriorIDs: true})
		default:
			x.addListed(&listed{Object: o, record: r, role: dropper, action: Delete, hasPriorIDs: true})
		}
	}
	if (r.phase == Planned || r.phase == Applying) && r.action != NoChange {
		for _, changes := range [][]Object{r.prior.Changes, r.next.Changes} {
			for i := range changes {
				x.addListed(&listed{Object: &changes[i], record: r, role: changer, action: Update})
			}
		}
	}
}

// actionOn says what a record does to one of its next objects. Until the provider has planned,
// only the exposed values can show an update.
func actionOn(o *Object, r *Record, before objectSet) Action {
	switch {
	case !before.has(*o):
		return Create
	case r.phase >= Planned || r.action == Replace:
		return r.action
	}
	same := func(a, b Exposed) bool { return a.Path == b.Path && a.Value.StateKey() == b.Value.StateKey() }
	if o.Exposed == nil || slices.ContainsFunc(r.prior.Objects, func(old Object) bool { return slices.EqualFunc(old.Exposed, o.Exposed, same) }) {
		return NoChange
	}
	return Update
}

func (x *nameIndex) addListed(l *listed) {
	l.kind, l.at = x.kind(l.Kind.Name), flight.Now()
	l.record.listed, l.record.firstListed = append(l.record.listed, l), cmp.Or(l.record.firstListed, l.at)
	c := &l.kind.catalog
	c.all.add(l)
	c.count(l, 1)
	if c.shelves != nil {
		c.shelve(l)
	}
}

func (x *nameIndex) unlist(r *Record) {
	for _, l := range r.listed {
		c := &l.kind.catalog
		c.all.remove(r)
		c.count(l, -1)
		if c.shelves != nil {
			c.unshelve(l)
		}
	}
	r.listed = nil
}

func (c *catalog) count(l *listed, by int) {
	c.progress.steps++
	if l.action != NoChange {
		c.progress.changes++
	}
	switch {
	case l.role == changer:
		c.changers += by
	case l.role == notYet || l.Names == nil || slices.Contains(l.Names[0].ParentTexts(), ""):
		c.doubts += by
	}
}

// shelves returns the kind's shelves, and fills them if this is the first question.
func (k *kindIndex) shelves() map[slot]*shelf {
	c := &k.catalog
	if c.shelves == nil {
		c.shelves = map[slot]*shelf{}
		for _, l := range c.all {
			c.shelve(l)
		}
	}
	return c.shelves
}

func (c *catalog) shelve(l *listed) {
	key := ""
	if l.Names != nil {
		key = strings.Join(append(l.kind.normalParents(l.name()), l.kind.normal(l.name().Own.Reveal())), "\x00")
	}
	l.key = unique.Make(key)
	l.slots = slices.Collect(maps.Keys(l.possibleSlots()))
	for _, at := range l.slots {
		if c.shelves[at] == nil {
			c.shelves[at] = &shelf{}
		}
		s := c.shelves[at]
		s.byRole[l.role].add(l)
		if s.sorted != nil {
			i, _ := slices.BinarySearchFunc(s.sorted, l, compareListed)
			s.sorted = slices.Insert(s.sorted, i, l)
		}
	}
}

func (c *catalog) unshelve(l *listed) {
	for _, at := range l.slots {
		s := c.shelves[at]
		if s == nil { // it had only objects of this record, which all go together
			continue
		}
		s.byRole[l.role].remove(l.record)
		if i, found := slices.BinarySearchFunc(s.sorted, l, compareListed); found {
			s.sorted = slices.Delete(s.sorted, i, i+1)
		}
		if s.size() == 0 {
			delete(c.shelves, at)
		}
	}
}

func (s *shelf) size() (n int) {
	for r := range roleCount {
		n += len(s.byRole[r])
	}
	return n
}

// inOrder returns the shelf's objects, and keeps them sorted from now on.
func (s *shelf) inOrder() []*listed {
	if s.sorted == nil {
		s.sorted = slices.Concat(s.byRole[:]...)
		slices.SortFunc(s.sorted, compareListed)
	}
	return s.sorted
}

// sortedIn returns the objects within any of the parents. The result is valid until the next event.
func (k *kindIndex) sortedIn(parents []string) (all []*listed) {
	for _, within := range parents {
		switch s := k.shelves()[slot{everyName, within}]; {
		case s == nil:
		case all == nil:
			all = s.inOrder()
		default:
			all = mergeListed(all, s.inOrder())
		}
	}
	return all
}

// mergeListed returns the union of two sorted lists.
func mergeListed(a, b []*listed) []*listed {
	all := make([]*listed, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if compareListed(a[0], b[0]) > 0 {
			a, b = b, a
		}
		all, a = append(all, a[0]), a[1:]
	}
	return slices.Compact(append(append(all, a...), b...))
}

// possibleSlots returns the set of all slots in which a question may look for the object.
func (l *listed) possibleSlots() map[slot]bool {
	k, all := l.kind, map[slot]bool{}
	for _, name := range l.spellings() {
		text := k.normal(name.Own.Reveal())
		if l.role == changer {
			all[slot{name: changedName + strings.ToLower(text)}] = true
			continue
		}
		for _, parents := range combinations(k.normalParents(name), func(_ int, parent string) []string {
			if parent == "" && name.ParentUnknown {
				parent = unknownParent
			}
			return []string{parent, anyParent}
		}) {
			all[slot{text, parents}], all[slot{everyName, parents}] = true, true
			for _, id := range l.ids() {
				all[slot{k.normal(id.Own.Reveal()), parents}] = true
			}
		}
	}
	return all
}

// name returns the spelling that states and references have.
func (l *listed) name() Name { return l.spellings()[len(l.spellings())-1] }
