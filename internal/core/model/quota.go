package model

import (
	"context"
	"math/big"
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Use is what a resource takes from a quota: Count of some unit.
type Use struct {
	Quota string
	// Scope says which of the quota's limits applies. It is empty if there is one, or if it is not set.
	Scope words.Value
	// Unit is "" for the quota's own. Any other stands for a value, such as an instance type, whose
	// size only Size can say.
	Unit  string
	Size  func(ctx context.Context, meta any) (int64, error)
	Count *big.Rat
	// SecretAmount means that the amount comes from a sensitive attribute.
	SecretAmount bool
}

// Pool is one limit of a quota.
type Pool struct{ Quota, Scope string }

// Pool returns the limit that the use counts against.
func (u Use) Pool() Pool { return Pool{u.Quota, u.Scope.Reveal()} }

// Demand is how much more of a pool the changes that are yet to be applied need.
//
// The share of a state whose plan has not come may yet be given back, as a tainted resource's is.
// So there are three totals, of which only the least can justify an error.
type Demand struct {
	// Least counts every such state as given back.
	Least *big.Rat
	// Likely does not count those that are being read or planned just now, as most resources keep their share.
	Likely *big.Rat
	// Most counts none.
	Most *big.Rat
	// Begun is the growth of the changes that the run has begun to apply, which no older answer of the API
	// counts. Underway is the part of that which a fresh answer may not count either.
	Begun, Underway *big.Rat
	// UnsizedReturn means that something is given back whose size is not known.
	UnsizedReturn bool
	// Scope is the pool's, and SecretAmount means that a secret is part of the totals.
	Scope        words.Value
	SecretAmount bool
}

// totals are those of a Demand, in the order of these constants.
type totals [totalCount]big.Rat

const (
	least = iota
	likely
	most
	begun
	underway
	totalCount
)

// addProduct adds other times factor.
func (t *totals) addProduct(other *totals, factor int64) {
	for i := range t {
		if other[i].Sign() != 0 {
			t[i].Add(&t[i], new(big.Rat).Mul(&other[i], big.NewRat(factor, 1)))
		}
	}
}

// returned returns the totals that are negative, and zero for the others.
func (t *totals) returned() *totals {
	var negative totals
	for i := range t {
		if t[i].Sign() < 0 {
			negative[i].Set(&t[i])
		}
	}
	return &negative
}

// quota is the index of one quota. Its sums are kept up to date, so that a question takes constant time.
type quota struct {
	pools map[string]*pool
	// returnedInScopes is what the pools with a scope give back, and unsizedInScopes the sum of their unsized.
	returnedInScopes totals
	unsizedInScopes  int
	// toSize has the lines that count for something, and whose size nobody has asked for yet.
	toSize map[*line]bool
}

type pool struct {
	scope        words.Value
	secretAmount bool
	lines        map[string]*line // by unit
	sum          totals           // of the lines whose size is known
	unsized      int              // lines whose size is not known, and that give something back
}

// line counts one unit within a pool.
type line struct {
	use          Use
	count        totals
	size         int64
	sized, asked bool
}

// addShares adds a record's uses to the totals, or with sign -1 takes them off.
func (m *Model) addShares(r *Record, sign int64) {
	add := func(uses []Use, sign int64, to ...int) {
		for _, u := range uses {
			m.addUse(u, sign, to...)
		}
	}
	switch {
	case r.phase == Refreshing || r.phase == Planning:
		add(r.prior.Uses, -sign, least)
	case r.phase == InState:
		add(r.prior.Uses, -sign, least, likely)
	case r.phase == Planned:
		add(r.next.Uses, sign, least, likely, most)
		add(r.prior.Uses, -sign, least, likely, most)
	case r.phase == Applying && !r.failed:
		add(r.growth(), sign, begun, underway)
	case r.phase >= Applying:
		add(r.growth(), sign, begun)
	}
}

// addUse adds a use to some of the totals.
func (m *Model) addUse(u Use, sign int64, to ...int) {
	var count totals
	for _, i := range to {
		count[i].Set(u.Count)
	}
	m.changeLine(u, func(l *line) { l.count.addProduct(&count, sign) })
}

// growth returns what the record is to have more of, unit by unit.
func (r *Record) growth() (more []Use) {
	for _, u := range r.next.Uses {
		for _, had := range r.prior.Uses {
			if had.Pool() == u.Pool() && had.Unit == u.Unit {
				u.Count = new(big.Rat).Sub(u.Count, had.Count)
			}
		}
		if u.Count.Sign() > 0 {
			more = append(more, u)
		}
	}
	return more
}

// changeLine changes the line of a use, and brings the sums up to date.
func (m *Model) changeLine(u Use, change func(*line)) {
	q := m.quotas[u.Quota]
	if q == nil {
		q = &quota{pools: map[string]*pool{}, toSize: map[*line]bool{}}
		m.quotas[u.Quota] = q
	}
	p := q.pools[u.Scope.Reveal()]
	if p == nil {
		p = &pool{scope: u.Scope, lines: map[string]*line{}}
		q.pools[u.Scope.Reveal()] = p
	}
	p.scope, p.secretAmount = p.scope.AsSecretAs(u.Scope), p.secretAmount || u.SecretAmount
	l := p.lines[u.Unit]
	if l == nil {
		l = &line{use: u, size: 1, sized: u.Size == nil}
		p.lines[u.Unit] = l
	}
	q.addPool(p, -1)
	p.addLine(l, -1)
	change(l)
	p.addLine(l, 1)
	q.addPool(p, 1)
	delete(q.toSize, l)
	if !l.sized && !l.asked && (l.count[least].Sign() != 0 || l.count[most].Sign() != 0) {
		q.toSize[l] = true
	}
}

func (p *pool) addLine(l *line, sign int64) {
	if l.sized {
		p.sum.addProduct(&l.count, sign*l.size)
	} else if l.count[least].Sign() < 0 {
		p.unsized += int(sign)
	}
}

func (q *quota) addPool(p *pool, sign int64) {
	if p.scope.Reveal() != "" {
		q.returnedInScopes.addProduct(p.sum.returned(), sign)
		q.unsizedInScopes += int(sign) * p.unsized
	}
}

// ToSize returns a use for each unit of the quota that counts, and whose size nobody has asked for.
func (m *Model) ToSize(quota string) (uses []Use) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if q := m.quotas[quota]; q != nil {
		for l := range q.toSize {
			uses = append(uses, l.use)
		}
	}
	return uses
}

// Sized records the size of a use's unit, or if ok is false that it has none that is known.
func (m *Model) Sized(u Use, size int64, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.changeLine(u, func(l *line) {
		l.asked = true
		if ok {
			l.size, l.sized = max(size, 0), true
		}
	})
}

// Demand returns what the plan needs of a pool so far. What is given back where the scope is not
// set may be in any scope, and the other way round.
func (m *Model) Demand(of Pool) Demand {
	m.mu.Lock()
	defer m.mu.Unlock()
	var sum totals
	d := Demand{Least: &sum[least], Likely: &sum[likely], Most: &sum[most], Begun: &sum[begun], Underway: &sum[underway]}
	q := m.quotas[of.Quota]
	if q == nil || q.pools[of.Scope] == nil {
		return d
	}
	p := q.pools[of.Scope]
	sum.addProduct(&p.sum, 1)
	d.Scope, d.SecretAmount, d.UnsizedReturn = p.scope, p.secretAmount, p.unsized > 0
	if of.Scope == "" {
		sum.addProduct(&q.returnedInScopes, 1)
		d.UnsizedReturn = d.UnsizedReturn || q.unsizedInScopes > 0
	} else if unscoped := q.pools[""]; unscoped != nil {
		sum.addProduct(unscoped.sum.returned(), 1)
		d.UnsizedReturn = d.UnsizedReturn || unscoped.unsized > 0
	}
	return d
}

// returned returns the pools in which the record has fewer of some unit than it had.
func (r *Record) returned() (pools []Pool) {
	for _, had := range r.prior.Uses {
		kept := func(u Use) bool { return u.Pool() == had.Pool() && u.Unit == had.Unit && u.Count.Cmp(had.Count) >= 0 }
		if !slices.ContainsFunc(r.next.Uses, kept) {
			pools = append(pools, had.Pool())
		}
	}
	return pools
}

// StateLacksUse reports whether the record's state does not say how much of the quota it takes. r may be nil.
func (m *Model) StateLacksUse(r *Record, quota string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return r != nil && slices.Contains(r.prior.Gaps, Gap{Quota: quota})
}

// Grows reports whether the record may need more of a pool than it had: more of a unit, or another
// unit that is larger or whose size is not known.
func (m *Model) Grows(r *Record, of Pool) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	byUnit := map[string]*big.Rat{}
	for sign, uses := range map[int64][]Use{1: r.next.Uses, -1: r.prior.Uses} {
		for _, u := range uses {
			if u.Pool() != of {
				continue
			}
			if byUnit[u.Unit] == nil {
				byUnit[u.Unit] = new(big.Rat)
			}
			byUnit[u.Unit].Add(byUnit[u.Unit], new(big.Rat).Mul(u.Count, big.NewRat(sign, 1)))
		}
	}
	var net big.Rat
	for unit, count := range byUnit {
		switch l := m.quotas[of.Quota].pools[of.Scope].lines[unit]; {
		case l.sized:
			net.Add(&net, count.Mul(count, big.NewRat(l.size, 1)))
		case count.Sign() > 0:
			return true
		}
	}
	return net.Sign() > 0
}

// GaveBack reports whether the run has applied a change that gives some of the quota back.
func (m *Model) GaveBack(quota string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.gaveBack[quota]
}
