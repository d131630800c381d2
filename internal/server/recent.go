package server

import (
	"maps"
	"slices"
	"sync"
)

// maxRecent is far more than the resources that Terraform has in hand at once.
const maxRecent = 256

// recent is a map that forgets its oldest entries. It holds whole states for the short
// time between two requests about one resource, if the second comes at all. It is safe
// for concurrent use, and the zero value is empty.
type recent[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]V
	order  []K
}

func (r *recent[K, V]) Put(key K, v V) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.values == nil {
		r.values = map[K]V{}
	}
	r.remove(key)
	if r.values[key], r.order = v, append(r.order, key); len(r.order) > maxRecent {
		r.remove(r.order[0])
	}
}

func (r *recent[K, V]) Get(key K) (V, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	v, ok := r.values[key]
	return v, ok
}

// Take is Get, and removes the entry.
func (r *recent[K, V]) Take(key K) (V, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	v, ok := r.values[key]
	r.remove(key)
	return v, ok
}

// All returns a copy.
func (r *recent[K, V]) All() map[K]V {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.values)
}

func (r *recent[K, V]) remove(key K) {
	if _, ok := r.values[key]; ok {
		delete(r.values, key)
		r.order = slices.DeleteFunc(r.order, func(k K) bool { return k == key })
	}
}
