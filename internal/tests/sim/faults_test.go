package sim_test

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// fault is how one operation of the API misbehaves in one walk. Terraform's own reads never meet one,
// since they would change or fail the plan without any check.
type fault struct {
	op       cloud.Op
	applying bool
	times    int // how many requests meet it; all if it is 0

	latency time.Duration
	status  int  // a 429 asks for a pause of retryAfter, and is repeated until that is over
	stale   bool // an object that exists is not found
}

const (
	retryAfter = 5 * time.Second
	timeout    = 10 * time.Second // of a check's request
)

// gateMayLackAnAnswer reports whether the apply has a fault that no retry can make up for.
func (s scenario) gateMayLackAnAnswer() bool {
	return slices.ContainsFunc(s.faults, func(f fault) bool {
		return f.applying && f.times == 0 && (f.status != 0 || f.latency >= timeout && f.op != cloud.Get)
	})
}

// planMayLackAnAnswer is that for the plan, which repeats neither a read nor a request that has timed out.
func (s scenario) planMayLackAnAnswer() bool {
	return slices.ContainsFunc(s.faults, func(f fault) bool {
		return !f.applying && (f.op == cloud.Get || f.latency >= timeout || f.times == 0 && f.status != 0)
	})
}

func (s scenario) hasFault(applying bool) bool {
	return slices.ContainsFunc(s.faults, func(f fault) bool { return f.applying == applying })
}

// meetFault returns what the faults make of a request.
func (a *api) meetFault(ctx context.Context, op cloud.Op) (stale bool, err error) {
	q := requestOf(ctx)
	if q == nil || op == cloud.Get && (q.method == "read" || q.method == "import") {
		return false, nil
	}
	f, pause := a.nextFault(op)
	sleep(ctx, f.latency)
	switch {
	case f.status == http.StatusTooManyRequests:
		return false, schema.RetryAfter(cloud.Status(f.status), pause)
	case f.status != 0:
		return false, schema.Unavailable(cloud.Status(f.status))
	}
	return f.stale, ctx.Err()
}

// nextFault returns the fault that a request meets, if any, and what is left of a 429's pause.
func (a *api) nextFault(op cloud.Op) (_ fault, pause time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for i, f := range a.faults {
		switch {
		case f.op != op || f.applying != a.applying:
		case time.Now().Before(a.bannedTo[i]):
			return f, time.Until(a.bannedTo[i])
		case f.times == 0 || a.met[i] < f.times:
			a.met[i]++
			a.bannedTo[i] = when(f.status == http.StatusTooManyRequests, time.Now().Add(retryAfter))
			return f, retryAfter
		}
	}
	return fault{}, 0
}
