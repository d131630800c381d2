package validation

import (
	"context"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/funcs"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Lookup gives your own checks and rules cached, batched access to the API. A Lookup holds no state:
// each configured provider has a cache of its own. If a check rejects a value after reading a cached
// answer, Preflight runs it again with a fresh one.
type Lookup[K comparable, V any] struct {
	// Fetch returns the values of the keys that exist. Any others that it returns
	// are cached too. Its error means that there is no answer.
	Fetch func(ctx context.Context, meta any, keys []K) (map[K]V, error)

	// BatchSize is the most keys in one call of Fetch, 100 by default.
	BatchSize int
}

// Get returns the value of key, and whether it exists. Other checks share the value, so do not change
// it. Get's error is marked as [schema.Unavailable]. Return it from the check as it is, or wrap it with
// %w.
//
// Pass the check's context to Get. With any other context, each Get calls Fetch.
func (l Lookup[K, V]) Get(ctx context.Context, meta any, key K) (value V, found bool, err error) {
	if l.Fetch == nil {
		return value, false, outcome.Mistake(words.Errorf("the Fetch of a Lookup is nil"))
	}
	return eval.Lookup(ctx, meta, funcs.IDOf(l.Fetch), l.BatchSize, l.Fetch, key)
}
