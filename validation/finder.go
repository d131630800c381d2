package validation

import (
	"context"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
)

// Finder asks the API which of the names exist. It may return others too, which
// then serve as suggestions. An error means that there is no answer, never that a
// name is missing.
//
// Checks that use the same function value share its calls and answers: names are
// gathered across elements, attributes and resources, up to 100 to a call.
type Finder func(ctx context.Context, meta any, names []string) (found []string, err error)

// Batched returns find with another limit on the names in one call. A size of 1
// suits an API without a batch endpoint: the calls then run concurrently.
//
// Deprecated: Set the BatchSize of a [Kind].
func Batched(size int, find Finder) Finder {
	kind := find.kind("")
	kind.BatchSize = size
	return sealedFinder{kind}.finder()
}

// Catalog returns a Finder that calls list once, and answers from that, as a [Kind] with
// only List does. It can suggest any of the names for a mistyped one.
//
// Deprecated: Set the List of a [Kind].
func Catalog(list func(ctx context.Context, meta any) ([]string, error)) Finder {
	return sealedFinder{Kind[string]{List: list}}.finder()
}

// sealedFinder carries a Kind through a plain Finder.
type sealedFinder struct{ kind Kind[string] }

func (s sealedFinder) finder() Finder {
	if s.kind.Find == nil && s.kind.List == nil {
		return nil
	}
	return s.find
}

// find is what an author's code gets if it calls the Finder itself.
func (s sealedFinder) find(ctx context.Context, meta any, names []string) (found []string, err error) {
	switch {
	case funcs.Answer(ctx, s.kind):
		return nil, nil
	case s.kind.List != nil:
		return s.kind.List(ctx, meta)
	case s.kind.BatchSize <= 0:
		return s.kind.Find(ctx, meta, names)
	}
	for batch := range slices.Chunk(names, s.kind.BatchSize) {
		some, err := s.kind.Find(ctx, meta, batch)
		if err != nil {
			return nil, err
		}
		found = append(found, some...)
	}
	return found, nil
}

var sealedFinders = funcs.SealsLike[Kind[string]](sealedFinder{}.find)

func (find Finder) kind(name string) Kind[string] {
	kind, sealed := sealedFinders.Open(find, func(ctx context.Context) { _, _ = find(ctx, nil, nil) })
	if kind.Name = name; !sealed {
		kind.Find = find
	}
	return kind
}
