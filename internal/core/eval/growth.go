package eval

import (
	"maps"
	"slices"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/model"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// growths knows the pools of which some resource needs more. It is safe for concurrent use, and the
// zero value is empty.
type growths struct {
	mu      sync.Mutex
	byQuota map[string]map[string]*growth // and then by scope
}

type growth struct {
	first words.Text // describes the first resource that is known to grow, or else that may
	sized bool       // it is known to
	free  *int64     // the API's last answer
	// postponed means that the plan changes the object that is the pool's scope.
	postponed bool
	// reported means that the total has had a finding.
	reported bool
}

// at needs g.mu.
func (g *growths) at(pool model.Pool) *growth {
	if g.byQuota == nil {
		g.byQuota = map[string]map[string]*growth{}
	}
	if g.byQuota[pool.Quota] == nil {
		g.byQuota[pool.Quota] = map[string]*growth{}
	}
	if g.byQuota[pool.Quota][pool.Scope] == nil {
		g.byQuota[pool.Quota][pool.Scope] = &growth{}
	}
	return g.byQuota[pool.Quota][pool.Scope]
}

func (g *growths) add(pool model.Pool, sized bool, describe func() words.Text) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if growth := g.at(pool); growth.first.IsEmpty() || sized && !growth.sized {
		growth.first, growth.sized = describe(), sized
	}
}

func (g *growths) postpone(pool model.Pool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.at(pool).postponed = true
}

func (g *growths) setFree(pool model.Pool, free int64) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.at(pool).free = &free
}

// report returns true the first time that it is called for a pool.
func (g *growths) report(pool model.Pool) (first bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	first, g.at(pool).reported = !g.at(pool).reported, true
	return first
}

func (g *growths) of(pool model.Pool) (growth, bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if found := g.byQuota[pool.Quota][pool.Scope]; found != nil {
		return *found, true
	}
	return growth{}, false
}

// alsoCounting returns the other pools for whose demand a share of this one may count.
func (g *growths) alsoCounting(pool model.Pool) (pools []model.Pool) {
	if pool.Scope != "" {
		return []model.Pool{{Quota: pool.Quota}}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, scope := range slices.Sorted(maps.Keys(g.byQuota[pool.Quota])) {
		if scope != "" {
			pools = append(pools, model.Pool{Quota: pool.Quota, Scope: scope})
		}
	}
	return pools
}
