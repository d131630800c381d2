package oracle_test

import (
	"cmp"
	"context"
	"hash/crc32"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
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

// writeOps is in the order in which most races are lost: names are taken before they are given up.
var writeOps = []cloud.Op{cloud.Create, cloud.Update, cloud.Delete}

// api serves a store on the loopback interface, and chooses the order of writes.
type api struct {
	url string

	mu      sync.Mutex // guards the rest
	store   store
	order   order
	writes  []write // that succeeded
	waiting []waitingWrite
	quiet   *time.Timer
}

type waitingWrite struct {
	write
	carryOut func() // needs api.mu
}

func newAPI(t testing.TB) *api {
	a := &api{}
	server := httptest.NewServer(cloud.Handler(a.do))
	t.Cleanup(server.Close)
	a.url = server.URL
	return a
}

// reset starts again from a copy of s. No command may be running.
func (a *api) reset(s store, epoch int, o order) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.store, a.order, a.writes = storeAt(epoch, s), o, nil
}

// content returns the store, and the writes that made it since the reset.
func (a *api) content() (store, []write) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.store.Clone(), slices.Clone(a.writes)
}

func (a *api) do(_ context.Context, req cloud.Request) (resp cloud.Response, err error) {
	if (req.Op == cloud.Create || req.Op == cloud.Validate) && req.Fields["note"] == invalidNote {
		return resp, &refusal{Reason: cloud.Invalid, Kind: req.Kind, Key: req.Fields["name"]}
	}
	if !slices.Contains(writeOps, req.Op) {
		if req.Op == cloud.Get { // Uneven refreshes vary the order in which resources are planned.
			time.Sleep(time.Duration(crc32.ChecksumIEEE([]byte(req.Key))%3) * 15 * time.Millisecond)
		}
		s, _ := a.content()
		return s.Answer(req)
	}
	done := make(chan struct{})
	a.submit(waitingWrite{req, func() {
		if resp, err = a.store.Answer(req); err == nil {
			a.writes = append(a.writes, req)
		}
		close(done)
	}})
	<-done
	return resp, err
}

func (a *api) submit(w waitingWrite) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.order.holds != nil && a.order.holds(w.write) {
		a.waiting = append(a.waiting, w)
	} else {
		w.carryOut()
	}
	if a.quiet != nil {
		a.quiet.Stop()
	}
	if len(a.waiting) > 0 {
		a.quiet = time.AfterFunc(a.order.quiet, a.release)
	}
}

// release carries out the waiting writes by operation, and children before their parents.
func (a *api) release() {
	a.mu.Lock()
	defer a.mu.Unlock()
	slices.SortFunc(a.waiting, func(x, y waitingWrite) int {
		return cmp.Or(
			slices.Index(writeOps, x.Op)-slices.Index(writeOps, y.Op),
			kindIndex(y.Kind)-kindIndex(x.Kind),
			cmp.Compare(x.String(), y.String()),
		)
	})
	for _, w := range a.waiting {
		w.carryOut()
	}
	a.waiting = nil
}
