package validation

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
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
func Batched(size int, find Finder) Finder {
	names := find.names()
	if names == nil {
		return nil
	}
	if !names.Complete {
		resized := *names
		resized.BatchSize = size
		names = &resized
	}
	return sealedFinder{names}.find
}

// Catalog returns a Finder that calls list once, and answers from that. It suits
// a few thousand names at most, and can suggest any of them for a mistyped one.
func Catalog(list func(ctx context.Context, meta any) ([]string, error)) Finder {
	if list == nil {
		return nil
	}
	return sealedFinder{&check.Names{
		ID: funcs.IDOf(list), Complete: true,
		Find: func(ctx context.Context, meta any, _, _ []string) ([]string, error) { return list(ctx, meta) },
	}}.find
}

// sealedFinder carries options through a plain Finder.
type sealedFinder struct{ names *check.Names }

func (s sealedFinder) find(ctx context.Context, meta any, names []string) ([]string, error) {
	if funcs.Answer(ctx, s.names) {
		return nil, nil
	}
	return s.names.FindAll(ctx, meta, names)
}

var sealedFinders = funcs.SealsLike[*check.Names](sealedFinder{}.find)

func (find Finder) names() *check.Names {
	if find == nil {
		return nil
	}
	if names, ok := sealedFinders.Open(find, func(ctx context.Context) { _, _ = find(ctx, nil, nil) }); ok {
		return names
	}
	return &check.Names{
		ID: funcs.IDOf(find),
		Find: func(ctx context.Context, meta any, _, names []string) ([]string, error) {
			return find(ctx, meta, names)
		},
	}
}
