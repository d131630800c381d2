package ledger

import (
	"context"
	"maps"
	"slices"
	"strings"
)

// Pool is a quota within one scope, which is "" if it has none or that is not set.
type Pool struct{ Quota, Scope string }

// Use is what a resource takes from a pool: Count of some unit.
type Use struct {
	Pool
	// Unit is "" for the quota's own. Any other is a value, such as an instance type,
	// whose size is for Size to say.
	Unit  string
	Size  func(ctx context.Context, meta any) (int64, error)
	Count int64
}

// demand is how much more of each unit the unapplied changes need. A stored resource
// counts as giving its share back until its plan says otherwise, so that a tainted one
// is not counted twice.
type demand map[Pool]map[string]*Use

// share is what a change has added to a demand.
type share struct {
	total *Use
	count int64
}

func (l *Ledger) use(c *Change, uses []Use, sign int64) {
	for _, u := range uses {
		total := l.demand[u.Pool][u.Unit]
		if total == nil {
			total = &Use{Pool: u.Pool, Unit: u.Unit, Size: u.Size}
			l.demand = with(l.demand, u.Pool, with(l.demand[u.Pool], u.Unit, total))
		}
		total.Count += sign * u.Count
		c.shares = append(c.shares, share{total, sign * u.Count})
	}
}

func (c *Change) withdrawShares() {
	for _, s := range c.shares {
		s.total.Count -= s.count
	}
	c.shares = nil
}

// Demand returns how much more of each unit the plan needs from a pool so far. What is
// given back where the scope is not set may be in any scope, and the other way round.
func (l *Ledger) Demand(pool Pool) (uses []Use) {
	l.mu.Lock()
	defer l.mu.Unlock()
	pools := []Pool{pool, {Quota: pool.Quota}}
	if pool.Scope == "" {
		pools = slices.Collect(maps.Keys(l.demand))
	}
	for _, other := range pools {
		for _, u := range l.demand[other] {
			if other == pool && u.Count != 0 || other.Quota == pool.Quota && u.Count < 0 {
				uses = append(uses, *u)
			}
		}
	}
	return uses
}

// Counting returns the pools, other than this one, for whose demand its shares may count.
func (l *Ledger) Counting(pool Pool) (pools []Pool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for other := range l.demand {
		if other.Quota == pool.Quota && (other.Scope == "") != (pool.Scope == "") {
			pools = append(pools, other)
		}
	}
	slices.SortFunc(pools, func(a, b Pool) int { return strings.Compare(a.Scope, b.Scope) })
	return pools
}

// Grows reports whether the change needs more of some unit from the pool than it had.
func (l *Ledger) Grows(c *Change, pool Pool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	net := map[*Use]int64{}
	for _, s := range c.shares {
		net[s.total] += s.count
	}
	for total, count := range net {
		if total.Pool == pool && count > 0 {
			return true
		}
	}
	return false
}

// Applying reports whether a change has begun to be applied in this epoch.
func (l *Ledger) Applying() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.applying
}
