package eval

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/breaker"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/flight"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/gate"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/ledger"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
)

// useOf returns what a resource takes from a quota, unless that is not known.
func useOf(q *check.Quota, root *value.Value) (use ledger.Use, ok bool) {
	use = ledger.Use{Pool: ledger.Pool{Quota: q.Name}, Count: 1}
	if q.Scope != "" {
		scope, reached := root.Descend(q.Scope)
		if scope = scope.Effective(); scope.State == value.Unknown {
			return use, false
		} else if reached && scope.State == value.Known {
			use.Scope = scope.StateKey()
		}
	}
	if q.Attribute == "" {
		return use, true
	}
	v, reached := root.Descend(q.Attribute)
	if v = v.Effective(); !reached || v.State != value.Known || v.Waiting() {
		return use, false
	}
	if q.Amount == nil {
		n, whole := v.Raw.(int)
		use.Count = int64(n)
		return use, whole && n > 0
	}
	arg := v.Go()
	use.Unit = fmt.Sprint(q.AmountID, flight.Digest(v.StateKey()))
	use.Size = func(ctx context.Context, meta any) (int64, error) { return q.Amount(ctx, meta, arg) }
	return use, true
}

// quota judges all that the plan needs so far. A resource that does not grow matters too:
// until it was planned, its share counted as given back.
func (sc scope) quota(ctx context.Context, c *check.Check, root *value.Value) pending {
	use, ok := useOf(c.Quota, root)
	book := sc.session.Ledger
	grows := ok && book.Grows(sc.subject.Change, use.Pool)
	if !ok || !grows && sc.session.failed() {
		return ready(nil)
	}
	if grows {
		sc.session.growthOf(use.Pool).by.CompareAndSwap(nil, new(grower(sc.subject.Type, c.Quota, root)))
	}
	return gate.Isolate(ctx, func() []outcome.Finding {
		findings := sc.judgePool(ctx, c.Quota, use.Pool, grows)
		for _, other := range book.Counting(use.Pool) {
			if findings == nil && sc.subject.Action != ledger.Create {
				findings = sc.judgePool(ctx, c.Quota, other, false)
			}
		}
		return findings
	})
}

// judgePool compares what the plan needs of a pool with what is free. grows says whether the
// subject needs more of it.
func (sc scope) judgePool(ctx context.Context, q *check.Quota, pool ledger.Pool, grows bool) []outcome.Finding {
	book := sc.session.Ledger
	var need, free int64
	var findings []outcome.Finding
	fits := func() bool {
		if need, findings = sc.need(ctx, pool); findings == nil && need > 0 {
			free, findings = sc.amount(ctx, q.FreeID, pool.Scope, func(ctx context.Context, meta any) (int64, error) {
				return q.Free(ctx, meta, pool.Scope)
			})
			if findings == nil && need > free { // the API counts those that were applied meanwhile
				need, findings = sc.need(ctx, pool)
			}
		}
		return findings != nil || need <= max(free, 0)
	}
	// Resources that are yet to be planned may give some back. One waits for them and judges
	// the total, so that Terraform has places left to plan them in.
	growth := sc.session.growthOf(pool)
	for settled := false; !fits() && !settled && !book.Applying(); {
		if growth.awaited.Swap(true) {
			return nil
		}
		sc.settle(ctx, fits, nil)
		settled = findings == nil && need > max(free, 0)
		growth.awaited.Store(false)
	}
	switch {
	case findings != nil && grows:
		return blame(findings, q.Attribute)
	case findings != nil || need <= max(free, 0):
		return nil
	}
	f := overQuota(q, pool.Scope, need, free)
	if book.Applying() { // deletes that are under way or still to come cannot be counted
		f.Kind, f.Outdated = outcome.Unsure, true
	}
	if by := growth.by.Load(); !grows && by != nil {
		if reporter := sc.subject.Change; !growth.reporter.CompareAndSwap(nil, reporter) && growth.reporter.Load() != reporter {
			return nil
		}
		f.Detail = "This resource needs no more itself, but was planned after those that do, such as " + *by + ".\n" + f.Detail
		return []outcome.Finding{f}
	}
	return blame([]outcome.Finding{f}, q.Attribute)
}

// growth is what the resources of a pool share in order to report for each other.
type growth struct {
	awaited  atomic.Bool                   // one is waiting for the rest of the plan
	by       atomic.Pointer[string]        // describes the first that grows
	reporter atomic.Pointer[ledger.Change] // the one that reports, as one is enough
}

func (s *Session) growthOf(pool ledger.Pool) *growth {
	kept, _ := s.growths.LoadOrStore(pool, &growth{})
	g, _ := kept.(*growth)
	return g
}

// need returns how much more of a pool the plan needs.
func (sc scope) need(ctx context.Context, pool ledger.Pool) (total int64, findings []outcome.Finding) {
	uses := sc.session.Ledger.Demand(pool)
	if !slices.ContainsFunc(uses, func(u ledger.Use) bool { return u.Count > 0 }) {
		return 0, nil
	}
	for _, use := range uses {
		size := int64(1)
		if use.Size != nil {
			if size, findings = sc.amount(ctx, sizeEndpoint(pool.Quota), use.Unit, use.Size); findings != nil {
				return 0, findings
			}
		}
		total += size * use.Count
	}
	return total, nil
}

type sizeEndpoint string

// amount returns a shared and kept answer of an author's function.
func (sc scope) amount(ctx context.Context, id any, key string, get func(context.Context, any) (int64, error)) (int64, []outcome.Finding) {
	fetch := func(ctx context.Context, meta any, _ []string) (map[string]int64, error) {
		n, err := get(ctx, meta)
		return map[string]int64{key: n}, err
	}
	answer := sc.use(sc.session.flights.Ask(ctx, source(sc, sc.subject.Meta, breaker.Endpoint{ID: id}, 1, fetch), key).Wait(ctx))
	n, _ := answer.Value.(int64)
	return n, answer.Findings
}
