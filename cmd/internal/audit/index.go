package audit

import "slices"

// index finds twins by their traits, so that an event is not compared with every flagged plan.
// Its methods return only twins of the event's type and action that are not done.
type index struct {
	// byEach lists twins under each of their traits, and byOne only under their rarest.
	byEach, byOne map[traitKey][]*twins
}

// traitKey with no trait stands for one that every change of the type and action has.
type traitKey struct{ typeName, action, trait string }

func newIndex() index {
	return index{byEach: map[traitKey][]*twins{}, byOne: map[traitKey][]*twins{}}
}

func (x index) add(t *twins) {
	rarest := x.rarest(t.event)
	x.byOne[rarest] = append(x.byOne[rarest], t)
	for _, key := range keys(t.event) {
		x.byEach[key] = append(x.byEach[key], t)
	}
}

// within returns the twins whose traits are all among the event's.
func (x index) within(e event) (found []*twins) {
	for _, key := range keys(e) {
		for _, t := range dropDone(x.byOne, key) {
			if containsAll(e.Traits, t.Traits) {
				found = append(found, t)
			}
		}
	}
	return found
}

// containing returns the twins that have all the event's traits.
func (x index) containing(e event) (found []*twins) {
	for _, t := range dropDone(x.byEach, x.rarest(e)) {
		if containsAll(t.Traits, e.Traits) {
			found = append(found, t)
		}
	}
	return found
}

func (x index) rarest(e event) traitKey {
	return slices.MinFunc(keys(e), func(a, b traitKey) int { return len(x.byEach[a]) - len(x.byEach[b]) })
}

func keys(e event) []traitKey {
	keys := make([]traitKey, 0, len(e.Traits)+1)
	for _, trait := range e.Traits {
		keys = append(keys, traitKey{e.Type, e.Action, trait})
	}
	return append(slices.Compact(keys), traitKey{e.Type, e.Action, ""})
}

// dropDone returns what is left of one list.
func dropDone(lists map[traitKey][]*twins, key traitKey) []*twins {
	if len(lists[key]) > 0 {
		lists[key] = slices.DeleteFunc(lists[key], (*twins).done)
	}
	return lists[key]
}

func containsAll(sorted, wanted []string) bool {
	for _, trait := range wanted {
		if _, ok := slices.BinarySearch(sorted, trait); !ok {
			return false
		}
	}
	return true
}
