package validation

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
)

// Exists is [Kind.Exists] for a kind that needs only a name and a finder.
//
// Deprecated: Use [Kind.Exists], on a [Kind] with Name and Find.
func Exists(kind string, find Finder) Check[string] { return new(find.kind(kind)).Exists() }

// Available is [Kind.Available] for a kind that needs only a name and a finder.
//
// Deprecated: Use [Kind.Available], on a [Kind] with Name and Find.
func Available(kind string, find Finder) Check[string] { return new(find.kind(kind)).Available() }

// Parent is an object within which names are unique, such as the database of a
// schema.
type Parent struct {
	// Kind is the parent's kind, as in its own Provides.
	Kind string
	// Attribute is the sibling of the checked attribute that names the parent.
	Attribute string
}

// ScopedFinder is a [Finder] within parents, as the FindIn of a [Kind] is.
type ScopedFinder func(ctx context.Context, meta any, parents, names []string) (found []string, err error)

// ExistsIn is [Exists] for names that are unique only within parents, which are
// listed outermost first; see [Kind.Parents].
//
// Deprecated: Use [Kind.Exists], on a [Kind] with Name, Parents and FindIn.
func ExistsIn(kind string, find ScopedFinder, parents ...Parent) Check[string] {
	return scoped(check.OpExists, kind, find, parents)
}

// AvailableIn is to [Available] what [ExistsIn] is to [Exists].
//
// Deprecated: Use [Kind.Available], on a [Kind] with Name, Parents and FindIn.
func AvailableIn(kind string, find ScopedFinder, parents ...Parent) Check[string] {
	return scoped(check.OpAvailable, kind, find, parents)
}

func scoped(op check.Op, kind string, find ScopedFinder, parents []Parent) Check[string] {
	if len(parents) == 0 {
		return seal[string](check.Mistake("the check of a %s within parents has no parent", kind))
	}
	return (&Kind[string]{Name: kind, Parents: parents, FindIn: find}).check(op)
}
