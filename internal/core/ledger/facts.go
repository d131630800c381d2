package ledger

import (
	"fmt"
	"slices"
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
	// unknown or left to the provider, and matches any.
	Parents []string
	Text    string
}

// Object is an object that a resource has.
type Object struct {
	Kind string
	// Names are its spellings: as configured, and as stored. There are none while the
	// name is unknown.
	Names []Name
	// Provided means that the schema says Provides, not only Available.
	Provided bool
}

// Facts are all that the ledger keeps of a state or a planned state.
type Facts struct {
	ID      string
	Objects []Object
	// Generated are other values by which the API may know the objects, such as links.
	Generated []string
}

// objects is a set of objects.
type objects struct{ names, unnamed map[string]bool }

func nameKey(kind string, n Name) string { return fmt.Sprintf("%q%q%q", kind, n.Parents, n.Text) }

func index(all []Object) (x objects) {
	for _, o := range all {
		if o.Names == nil {
			x.unnamed = with(x.unnamed, o.Kind, true)
		}
		for _, n := range o.Names {
			x.names = with(x.names, nameKey(o.Kind, n), true)
		}
	}
	return x
}

func (x objects) has(o Object) bool {
	return slices.ContainsFunc(o.Names, func(n Name) bool { return x.names[nameKey(o.Kind, n)] })
}
