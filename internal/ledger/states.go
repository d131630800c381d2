package ledger

import (
	"slices"
	"strings"
)

// A tainted resource is planned exactly like a new one, so its name can only be
// recognised from the states that passed through the provider before. They are
// stored encoded, and read only when a check asks who holds a name.
type states struct {
	seen    map[state]bool
	list    []state
	indexes map[any]*index
}

type state struct {
	encoded string
	kept    bool
}

type index struct {
	next    int                 // states before it are indexed
	holders map[string][]holder // by name in lower case
}

type holder struct {
	Name
	kept bool
}

// NoteState records an encoded state of a resource. kept means that this is
// the planned state of an object which is there and will stay.
func (l *Ledger) NoteState(typeName string, encoded []byte, kept bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := entry(&l.states, typeName)
	if s.seen[state{string(encoded), kept}] {
		return
	}
	if s.seen == nil {
		s.seen, s.indexes = map[state]bool{}, map[any]*index{}
	}
	added := state{string(encoded), kept}
	s.seen[added], s.list = true, append(s.list, added)
}

// Holders reports whether a resource of the type has the name in its state,
// and whether one is known to keep it. names extracts the names from a state,
// and id stands for that function. A name is held in any letter case, as many
// APIs ignore that, but only an exact match is known to be kept. If not
// nil, equals accepts further stored names as this one.
func (l *Ledger) Holders(typeName string, name Name, equals func(string) bool, id any, names func(encoded []byte, kept bool) []Name) (held, kept bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := l.states[typeName]
	if s == nil {
		return false, false
	}
	if s.indexes[id] == nil {
		s.indexes[id] = &index{holders: map[string][]holder{}}
	}
	ix := s.indexes[id]
	for ; ix.next < len(s.list); ix.next++ {
		st := s.list[ix.next]
		for _, n := range names([]byte(st.encoded), st.kept) {
			text := strings.ToLower(n.Text)
			ix.holders[text] = append(ix.holders[text], holder{n, st.kept})
		}
	}
	holders := slices.Clip(ix.holders[strings.ToLower(name.Text)])
	if equals != nil {
		for _, others := range ix.holders {
			holders = append(holders, slices.DeleteFunc(slices.Clone(others), func(h holder) bool { return !equals(h.Text) })...)
		}
	}
	for _, h := range holders {
		exact := h.Text == name.Text || equals != nil && equals(h.Text)
		held = held || sameParents(h.Parents, name.Parents)
		kept = kept || h.kept && exact && slices.Equal(h.Parents, name.Parents)
	}
	return held, kept
}

// HasStates reports whether any resource of the type is known to exist.
func (l *Ledger) HasStates(typeName string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.states[typeName] != nil
}
