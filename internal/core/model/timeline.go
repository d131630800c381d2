package model

import (
	"cmp"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
)

// owned is something that an index keeps for a record.
type owned interface{ owner() *Record }

// timeline has items in the order in which their records were last updated. A record's items must be
// removed before it is updated again.
type timeline[T owned] []T

// span returns where the record's items are, or would be.
func (t timeline[T]) span(r *Record) (from, to int) {
	compare := func(item T, at flight.Tick) int { return cmp.Compare(item.owner().updated, at) }
	from, _ = slices.BinarySearchFunc(t, r.updated, compare)
	to, _ = slices.BinarySearchFunc(t, r.updated+1, compare)
	return from, to
}

// of returns the record's items. r may be nil.
func (t timeline[T]) of(r *Record) []T {
	if r == nil {
		return nil
	}
	from, to := t.span(r)
	return t[from:to]
}

// firstAndLast returns the oldest and the latest item that are not of the record except, which may be nil.
func (t timeline[T]) firstAndLast(except *Record) (first, last T, ok bool) {
	own := len(t.of(except))
	if own == len(t) {
		return first, last, false
	}
	first, last = t[0], t.last()
	if first.owner() == except {
		first = t[own]
	}
	if last.owner() == except {
		last = t[len(t)-own-1]
	}
	return first, last, true
}

func (t timeline[T]) last() T { return t[len(t)-1] }

func (t *timeline[T]) add(item T) {
	_, to := t.span(item.owner())
	*t = slices.Insert(*t, to, item)
}

// remove takes out all of the record's items.
func (t *timeline[T]) remove(r *Record) {
	from, to := t.span(r)
	*t = slices.Delete(*t, from, to)
}
