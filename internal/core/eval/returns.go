package eval

import (
	"fmt"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
)

// returns tells the aliases which of them give something back to a quota. The journal is a set and
// does not say who wrote a key, so each pool has two: one for the first alias, and one for any other.
type returns struct {
	mu  sync.Mutex
	own map[model.Pool]string // the key that this session has written
}

func returnKeys(pool model.Pool) (first, other string) {
	key := fmt.Sprintf("returned %q %q", pool.Quota, pool.Scope)
	return key + " first", key + " other"
}

// AnnounceReturns writes to the journal that this process gives something back to the pools.
func (s *Session) AnnounceReturns(pools []model.Pool) {
	s.returns.mu.Lock()
	defer s.returns.mu.Unlock()
	for _, pool := range pools {
		if s.returns.own[pool] != "" {
			continue
		}
		key, other := returnKeys(pool)
		if s.Journal.Has(key) {
			key = other
		}
		if s.returns.own == nil {
			s.returns.own = map[model.Pool]string{}
		}
		s.returns.own[pool] = key
		s.Journal.Add(key)
	}
}

// returnedElsewhere reports whether another process gives something back to the pool.
func (s *Session) returnedElsewhere(pool model.Pool) bool {
	s.returns.mu.Lock()
	defer s.returns.mu.Unlock()
	first, other := returnKeys(pool)
	if s.returns.own[pool] == first {
		return s.Journal.Has(other)
	}
	return s.Journal.Has(first)
}
