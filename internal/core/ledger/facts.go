package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Action is what a change does. It is a bit set only so that rules can name several.
type Action uint8

// The actions. A change that does nothing has none.
const (
	Create Action = 1 << iota
	Update
	Replace
	Delete
)

// Name identifies an object among those of its kind.
type Name struct {
	// Parents are the names of the objects around it, outermost first. An empty one is
	// unset or unknown, and matches any.
	Parents []string
	Text    string
	// Open means that a parent is unknown, or left for the API to choose.
	Open bool
}

// Kind is a kind of object.
type Kind struct {
	Name string
	// Normalize, if not nil, gives the form in which the API compares names.
	Normalize func(string) string
}

// Object is an object that a resource has, or one that it refers to.
type Object struct {
	Kind Kind
	// Names are its spellings: as configured, and as stored. There are none while the
	// name is unknown.
	Names []Name
	// Provided means that the schema says Provides, not only Available.
	Provided bool
	// Place is the flat key of the attribute, and Check the name to skip it by.
	Place, Check string
	Secret       bool
}

// Key is equal for the same object with the same spellings.
func (o Object) Key() string {
	var key string
	for _, name := range o.Names {
		key += nameKey(o.Kind.Name, name)
	}
	return cmp.Or(key, o.Kind.Name)
}

// Facts are all that the ledger keeps of a state or a planned state.
type Facts struct {
	ID      string
	Objects []Object
	// Generated are other values by which the API may know the objects, such as links.
	Generated  []string
	References []Object
	Uses       []Use
}

// key is equal for the facts of one state.
func (f Facts) key() string {
	var b strings.Builder
	b.WriteString(f.ID)
	for _, o := range f.Objects {
		b.WriteString("\x00" + o.Key())
	}
	for _, u := range f.Uses {
		fmt.Fprintf(&b, "\x00%q%q%d", u.Pool, u.Unit, u.Count)
	}
	return b.String()
}

// objects is a set of objects.
type objects struct{ names, unnamed map[string]bool }

func nameKey(kind string, n Name) string {
	return kind + "\x00" + strings.Join(n.Parents, "\x00") + "\x00" + n.Text + "\x01"
}

func index(all []Object) (x objects) {
	for _, o := range all {
		if o.Names == nil {
			x.unnamed = with(x.unnamed, o.Kind.Name, true)
		}
		for _, n := range o.Names {
			x.names = with(x.names, nameKey(o.Kind.Name, n), true)
		}
	}
	return x
}

func (x objects) has(o Object) bool {
	return slices.ContainsFunc(o.Names, func(n Name) bool { return x.names[nameKey(o.Kind.Name, n)] })
}
