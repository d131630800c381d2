package validation

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
)

// Exists rejects a name that find does not know, unless this run plans or has
// created an object of that kind and name; see [schema.Schema.Provides]. While
// such an object is planned with an unknown name, a miss is only a warning.
//
// kind, such as "role", also appears in messages. In an optional attribute, ""
// names nothing and is not checked.
func Exists(kind string, find Finder) Check[string] {
	return named(check.OpExists, kind, find.names(), nil)
}

// Available rejects a name that find knows, unless it is the resource's own, as
// when the resource is replaced, tainted or imported.
func Available(kind string, find Finder) Check[string] {
	return named(check.OpAvailable, kind, find.names(), nil)
}

// Parent is an object within which names are unique, such as the database of a
// schema.
type Parent struct {
	// Kind is the parent's kind, as in its own Provides.
	Kind string
	// Attribute is the sibling of the checked attribute that names the parent.
	Attribute string
}

// ScopedFinder is a [Finder] within parents, whose names it gets in the order in
// which they were declared. The name of one that is unset is "", unless
// the state has one. A parent that does not exist holds no names.
type ScopedFinder func(ctx context.Context, meta any, parents, names []string) (found []string, err error)

// ExistsIn is [Exists] for names that are unique only within parents, which are
// listed outermost first; see [schema.Schema.ProvidesIn]. It runs again when a
// parent changes, and waits until apply while one is unknown or only planned.
// It reads its siblings, so put it in the schema rather than call it yourself.
func ExistsIn(kind string, find ScopedFinder, parents ...Parent) Check[string] {
	return scoped(check.OpExists, kind, find, parents)
}

// AvailableIn is to [Available] what [ExistsIn] is to [Exists].
func AvailableIn(kind string, find ScopedFinder, parents ...Parent) Check[string] {
	return scoped(check.OpAvailable, kind, find, parents)
}

func scoped(op check.Op, kind string, find ScopedFinder, parents []Parent) Check[string] {
	switch {
	case len(parents) == 0:
		return seal[string](check.Mistake("the check of a %s within parents has no parent", kind))
	case find == nil:
		return named(op, kind, nil, parents)
	}
	return named(op, kind, &check.Names{ID: funcs.IDOf(find), Find: find}, parents)
}

func named(op check.Op, kind string, names *check.Names, parents []Parent) Check[string] {
	switch {
	case kind == "":
		return seal[string](check.Mistake("a check of names needs a kind"))
	case names == nil:
		return seal[string](check.Mistake("the finder of a %s is nil", kind))
	}
	tree := &check.Check{Op: op, Name: kind, Names: names}
	for _, parent := range parents {
		tree.Parents = append(tree.Parents, check.Parent(parent))
	}
	return seal[string](tree)
}
