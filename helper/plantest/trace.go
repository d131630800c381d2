package plantest

import (
	"context"
	"strings"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// A Trace records what checks do, so that a test can tell one that passed from one that never
// ran. Its methods take a check's name as in TF_PREFLIGHT_SKIP, such as "acme_server.image",
// or a prefix of that, such as "acme_server". The zero value is ready for use.
type Trace struct {
	mu               sync.Mutex
	passed, requests map[string]int
}

// Passed returns how many values the check has accepted, with or without a warning. A value does not
// count if its check was skipped, was postponed or got no answer.
func (t *Trace) Passed(check string) int { return t.sum(&t.passed, check) }

// Requests returns how often the check's function, Find, List or Fetch was called, retries included. A
// function that only calls a Lookup or another check does not count as a request. A batch that several
// checks share counts for the first.
func (t *Trace) Requests(check string) int { return t.sum(&t.requests, check) }

func (t *Trace) sum(counts *map[string]int, check string) (total int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for name, n := range *counts {
		if settings.Covers(strings.ToLower(check), name) {
			total += n
		}
	}
	return total
}

func (t *Trace) add(counts *map[string]int, check string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if *counts == nil {
		*counts = map[string]int{}
	}
	(*counts)[check]++
}

// attach returns a context in which checks report to t, which may be nil.
func (t *Trace) attach(ctx context.Context) context.Context {
	if t == nil {
		return ctx
	}
	return eval.Observe(ctx, &eval.Observer{
		Requested: func(check string) { t.add(&t.requests, check) },
		Accepted:  func(check string) { t.add(&t.passed, check) },
	})
}
