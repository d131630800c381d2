// Package traffic_test tests, through the public API, how checks use the API
// behind them: caching, batching, limits and failures. The tests run on
// synctest's clock, so they are exact and quick, and fail if a goroutine is left.
package traffic_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/helper/schema"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/eval"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/tests/rig"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/validation"
)

const latency = 50 * time.Millisecond

// api counts requests, and how many are open at once.
type api struct {
	mu                 sync.Mutex
	requests, open, at int
}

// request takes d, or until ctx ends.
func (a *api) request(ctx context.Context, d time.Duration) error {
	a.mu.Lock()
	a.requests++
	a.open++
	a.at = max(a.at, a.open)
	a.mu.Unlock()
	defer func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.open--
	}()
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (a *api) check(d time.Duration) validation.Check[string] {
	return func(ctx context.Context, _ string, _ any) error { return a.request(ctx, d) }
}

func (a *api) finder(d time.Duration) rig.Find {
	return func(ctx context.Context, _ any, names []string) ([]string, error) { return names, a.request(ctx, d) }
}

func (a *api) expect(t *testing.T, requests int) {
	t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.requests != requests {
		t.Errorf("got %d requests, want %d", a.requests, requests)
	}
}

func (a *api) atMost(t *testing.T, requests int) {
	t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.requests > requests {
		t.Errorf("got %d requests, want at most %d", a.requests, requests)
	}
}

func serve(t *testing.T, s schema.Settings, c schema.NetworkValidator) *rig.Rig {
	p := rig.Provider(rig.Attributes{"x": rig.Strings(schema.TypeList, c)})
	p.Preflight = s
	return rig.New(t, p)
}

func x(values ...string) rig.Config { return rig.Config{"x": rig.List(values...)} }

func numbers(from, to int) []string {
	var all []string
	for i := from; i < to; i++ {
		all = append(all, fmt.Sprint(i))
	}
	return all
}

// findings plans a resource, and returns the summaries of its diagnostics. A run warns only once of each
// cause for a missing answer, so it adds a notChecked for each other such value.
func findings(ctx context.Context, r *rig.Rig, config rig.Config) []string {
	unanswered, ignore := 0, func(string) {}
	ctx = eval.Observe(ctx, &eval.Observer{Accepted: ignore, Requested: ignore, Unanswered: func(string) { unanswered++ }})
	all := rig.Summaries(r.Plan(ctx, config))
	return append(all, slices.Repeat([]string{notChecked}, max(unanswered-count(all, "not checked"), 0))...)
}

// fleet plans n resources, ten at a time as Terraform does, and returns their
// distinct diagnostics.
func fleet(t *testing.T, r *rig.Rig, n int, config func(i int) map[string]cty.Value) []string {
	return slices.Compact(everyDiagnostic(t, r, n, config))
}

// everyDiagnostic is fleet with the repeats left in.
func everyDiagnostic(t *testing.T, r *rig.Rig, n int, config func(i int) map[string]cty.Value) []string {
	var all sync.WaitGroup
	results, slots := make([][]string, n), make(chan struct{}, 10)
	for i := range n {
		slots <- struct{}{}
		all.Go(func() {
			results[i] = findings(t.Context(), r, config(i))
			<-slots
		})
	}
	all.Wait()
	return slices.Sorted(slices.Values(slices.Concat(results...)))
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

const notChecked = "WARNING: Value was not checked"
