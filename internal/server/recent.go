package server

import (
	"slices"
)

// maxRecent is far more than the resources that Terraform has in hand at once.
const maxRecent = 512

// recent is a map that forgets its oldest entries. It holds whole states for the short
// time between two requests about one resource, if the second comes at all.
type recent[K comparable, V any] struct {
	values map[K]V
	order  []K
}

func (r *recent[K, V]) put(key K, v V) {
	if r.values == nil {
		r.values = map[K]V{}
	}
	r.take(key)
	if r.values[key], r.order = v, append(r.order, key); len(r.order) > maxRecent {
		r.take(r.order[0])
	}
}

func (r *recent[K, V]) take(key K) (v V, ok bool) {
	if v, ok = r.values[key]; ok {
		delete(r.values, key)
		r.order = slices.DeleteFunc(r.order, func(k K) bool { return k == key })
	}
	return v, ok
}

func (r *recent[K, V]) drain() map[K]V {
	values := r.values
	*r = recent[K, V]{}
	return values
}
