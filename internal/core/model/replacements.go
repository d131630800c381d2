package model

import "slices"

// Successor recognises the new object of a replacement by its configuration, since the plan at
// apply gets nothing from the saved one.
type Successor struct {
	Attributes string // those that were known when it was planned
	Hash       string // of their values
}

// replacements indexes the records whose object was destroyed in order to be replaced.
type replacements struct {
	bySuccessor map[successorKey]*replacement
	byRecord    map[*Record]*replacement
	attributes  map[string][]string // by type: each Successor's Attributes
	unfinished  int
}

type successorKey struct {
	typeName string
	Successor
}

// replacement counts the replacements whose successors have one configuration. It is kept after the last
// create, since that create may have been of a new resource with the same configuration.
type replacement struct {
	old        *Record
	begun      int
	unfinished int
}

func newReplacements() replacements {
	return replacements{bySuccessor: map[successorKey]*replacement{}, byRecord: map[*Record]*replacement{}, attributes: map[string][]string{}}
}

func (x *replacements) begin(old *Record, s Successor) {
	key := successorKey{old.prior.Type, s}
	if x.bySuccessor[key] == nil {
		x.bySuccessor[key] = &replacement{}
	}
	if !slices.Contains(x.attributes[key.typeName], s.Attributes) {
		x.attributes[key.typeName] = append(x.attributes[key.typeName], s.Attributes)
	}
	r := x.bySuccessor[key]
	r.old, x.byRecord[old] = old, r
	r.begun++
	r.unfinished++
	x.unfinished++
}

// cancel takes back the replacement of an object that could not be destroyed.
func (x *replacements) cancel(old *Record) {
	if r := x.byRecord[old]; r != nil {
		r.begun--
		x.finish(r)
	}
}

func (x *replacements) finish(r *replacement) {
	if r.unfinished > 0 {
		r.unfinished--
		x.unfinished--
	}
}

// find prefers a replacement that is not finished.
func (x *replacements) find(typeName string, hash func(attributes string) string) (found *replacement) {
	for _, attributes := range x.attributes[typeName] {
		r := x.bySuccessor[successorKey{typeName, Successor{attributes, hash(attributes)}}]
		if r != nil && r.begun > 0 && (found == nil || found.unfinished == 0) {
			found = r
		}
	}
	return found
}

// Destroyed returns the state of the object that the run has destroyed for a new resource to replace
// it. hash returns the hash of that resource's attributes.
func (m *Model) Destroyed(typeName string, hash func(attributes string) string) (s State, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.replacements.find(typeName, hash); r != nil {
		return r.old.prior, true
	}
	return State{}, false
}

// CreateEnded records that the provider has created a resource, or failed to. That ends its replacement.
func (m *Model) CreateEnded(typeName string, hash func(attributes string) string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.replacements.find(typeName, hash); r != nil {
		m.replacements.finish(r)
	}
}

// ReplacementInProgress reports whether a destroyed object waits for its successor.
func (m *Model) ReplacementInProgress() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.replacements.unfinished > 0
}
