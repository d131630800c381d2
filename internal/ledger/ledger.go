// Package ledger remembers what one run of Terraform has done to the objects of
// one provider, which the API cannot know yet: names that are planned, names
// that the state holds, and objects that were destroyed.
package ledger

import (
	"iter"
	"slices"
	"strings"
	"sync"
)

// Name identifies an object among those of its kind.
type Name struct {
	// Parents are the names of the objects around it, outermost first. An empty
	// one is unknown or left to the provider, and matches any. Their letter case
	// is ignored, as the API may have changed it.
	Parents []string
	Text    string
}

func sameParents(a, b []string) bool {
	for i := range min(len(a), len(b)) {
		if !strings.EqualFold(a[i], b[i]) && a[i] != "" && b[i] != "" {
			return false
		}
	}
	return true
}

// Status is how far this run has got with an object.
type Status uint8

const (
	Absent Status = iota // this run does not make it
	Planned
	Created
)

// Ledger is safe for concurrent use. The zero value is empty.
type Ledger struct {
	mu        sync.Mutex
	kinds     map[string]*kind
	states    map[string]*states // by resource type
	destroyed map[string]int     // by resource type: deletes less later creates
}

type kind struct {
	objects map[string][]object // by name
	unnamed int
}

type object struct {
	parents []string
	status  Status
}

func entry[V any](m *map[string]*V, key string) *V {
	if *m == nil {
		*m = map[string]*V{}
	}
	if (*m)[key] == nil {
		(*m)[key] = new(V)
	}
	return (*m)[key]
}

// Note records that an object is planned or has been created.
func (l *Ledger) Note(kindName string, name Name, status Status) {
	l.mu.Lock()
	defer l.mu.Unlock()
	k := entry(&l.kinds, kindName)
	if k.objects == nil {
		k.objects = map[string][]object{}
	}
	objects := k.objects[name.Text]
	if status == Created { // its plan may have left parents open
		objects = slices.DeleteFunc(objects, func(o object) bool { return sameParents(o.parents, name.Parents) })
	}
	k.objects[name.Text] = append(objects, object{name.Parents, status})
}

// Status says whether this run plans or has created the object.
func (l *Ledger) Status(kindName string, name Name) Status {
	l.mu.Lock()
	defer l.mu.Unlock()
	status := Absent
	for _, o := range entry(&l.kinds, kindName).objects[name.Text] {
		if status != Planned && sameParents(o.parents, name.Parents) {
			status = o.status
		}
	}
	return status
}

// Names yields the noted names of a kind within the parents.
func (l *Ledger) Names(kindName string, parents []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		l.mu.Lock()
		defer l.mu.Unlock()
		for text, objects := range entry(&l.kinds, kindName).objects {
			if slices.ContainsFunc(objects, func(o object) bool { return sameParents(o.parents, parents) }) && !yield(text) {
				return
			}
		}
	}
}

// AddUnnamed changes the count of planned objects whose names are unknown.
func (l *Ledger) AddUnnamed(kindName string, n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	k := entry(&l.kinds, kindName)
	k.unnamed = max(k.unnamed+n, 0)
}

// HasUnnamed reports whether an object of the kind is planned without a name.
func (l *Ledger) HasUnnamed(kindName string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return entry(&l.kinds, kindName).unnamed > 0
}
