package near

import (
	"strings"
	"sync"
)

// Index finds the closest of many names without comparing each. It is safe for concurrent use. Both the
// zero value and nil are empty.
type Index struct {
	mu      sync.Mutex
	added   map[string]struct{} // put in the tree on the first search, which most runs never make
	root    node
	answers map[string]string
}

// node is one letter of the names in lower case.
type node struct {
	letter      rune
	name        string // the first in alphabetical order that ends here
	child, next *node
}

// Add records names.
func (x *Index) Add(names ...string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.added == nil {
		x.added = make(map[string]struct{}, len(names))
	}
	for _, name := range names {
		x.added[name] = struct{}{}
	}
}

// Nearest is [Name] for the names that were added.
func (x *Index) Nearest(name string) string {
	if x == nil || len(name) > longest {
		return ""
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	for added := range x.added {
		if len(added) <= longest && x.root.insert(added) {
			x.answers = nil
		}
	}
	x.added = nil
	best, known := x.answers[name]
	if known {
		return best
	}
	s := search{name: name, table: newTable(name)}
	for ; s.best == "" && s.limit <= limit(name); s.limit++ {
		s.visit(&x.root)
	}
	if x.answers == nil {
		x.answers = map[string]string{}
	}
	x.answers[name] = s.best
	return s.best
}

// insert reports whether the name is new.
func (n *node) insert(name string) bool {
	for _, letter := range strings.ToLower(name) {
		child := n.child
		for child != nil && child.letter != letter {
			child = child.next
		}
		if child == nil {
			child = &node{letter: letter, next: n.child}
			n.child = child
		}
		n = child
	}
	if n.name != "" && n.name <= name {
		return false
	}
	n.name = name
	return true
}

// search walks the tree, and leaves a branch once no name in it can be within the limit.
type search struct {
	name, best string
	limit      int
	table      *table // its candidate is the path to the node being visited
}

func (s *search) visit(n *node) {
	if n.name != "" && n.name != s.name && s.table.distance() <= s.limit && winsTie(s.name, n.name, s.best) {
		s.best = n.name
	}
	depth := len(s.table.candidate)
	for child := n.child; child != nil; child = child.next {
		if s.table.push(child.letter); s.table.least() <= s.limit {
			s.visit(child)
		}
		s.table.truncate(depth)
	}
}
