package oracle_test

import (
	"cmp"
	"slices"
	"time"
)

// An order says which writes the API holds back. The zero order holds none.
type order struct {
	holds func(write) bool
	quiet time.Duration // held writes go ahead once no write has come for this long
}

// inWaves gathers all writes that Terraform sends at once. They are then carried
// out in a fixed order, so that a seed gives the same walk although applies race.
var inWaves = order{func(write) bool { return true }, 80 * time.Millisecond}

// delaying lets every write that does not depend on late overtake it.
func delaying(late write, quiet time.Duration) order {
	return order{func(w write) bool { return w.String() == late.String() }, quiet}
}

type waitingWrite struct {
	write
	answer chan<- response
}

func (a *api) submit(w write) <-chan response {
	a.mu.Lock()
	defer a.mu.Unlock()
	answer := make(chan response, 1)
	if a.order.holds != nil && a.order.holds(w) {
		a.waiting = append(a.waiting, waitingWrite{w, answer})
	} else {
		answer <- a.carryOut(w)
	}
	if a.quiet != nil {
		a.quiet.Stop()
	}
	if len(a.waiting) > 0 {
		a.quiet = time.AfterFunc(a.order.quiet, a.release)
	}
	return answer
}

// release uses the order in which most races are lost: names are taken before
// they are given up, and children come before their parents.
func (a *api) release() {
	a.mu.Lock()
	defer a.mu.Unlock()
	ops := []string{"create", "update", "delete"}
	slices.SortFunc(a.waiting, func(x, y waitingWrite) int {
		return cmp.Or(
			slices.Index(ops, x.Op)-slices.Index(ops, y.Op),
			kindIndex(y.Kind)-kindIndex(x.Kind),
			cmp.Compare(x.String(), y.String()),
		)
	})
	for _, w := range a.waiting {
		w.answer <- a.carryOut(w.write)
	}
	a.waiting = nil
}

// carryOut needs a.mu.
func (a *api) carryOut(w write) response {
	id, refused := a.store.apply(w, a.epoch)
	if refused == nil {
		a.writes = append(a.writes, w)
	}
	return response{ID: id, Refusal: refused}
}
