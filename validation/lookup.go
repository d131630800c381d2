package validation

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Lookup gives an author's own checks and rules cached, batched access to the API.
// It holds no state: answers belong to the configured provider. If a check rejects a
// value on a kept answer, it runs again with a fresh one.
type Lookup[K comparable, V any] struct {
	// Fetch returns the values of the keys that exist. Any others that it returns
	// are cached too. Its error means that there is no answer.
	Fetch func(ctx context.Context, meta any, keys []K) (map[K]V, error)

	// BatchSize is the most keys in one call of Fetch, 100 by default.
	BatchSize int
}

// Get returns the value of key, which is shared and must not be changed, and
// whether it exists. The check should return Get's error, wrapped with %w if at
// all, since it is marked as [schema.Unavailable].
//
// Pass on the check's context. With any other, each Get is a call of Fetch.
func (l Lookup[K, V]) Get(ctx context.Context, meta any, key K) (value V, found bool, err error) {
	if l.Fetch == nil {
		return value, false, outcome.Mistake(words.Errorf("the Fetch of a Lookup is nil"))
	}
	return eval.Lookup(ctx, meta, funcs.IDOf(l.Fetch), l.BatchSize, l.Fetch, key)
}
